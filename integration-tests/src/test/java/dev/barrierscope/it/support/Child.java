package dev.barrierscope.it.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A process that a test started, running or ended, in a folder of its own. */
public final class Child implements AutoCloseable {
    /** Only a guard against hangs; tests assert nothing about time. */
    public static final Duration PATIENCE = Duration.ofMinutes(5);

    public static final ObjectMapper JSON = new ObjectMapper();

    private final List<String> command;
    private final Path folder;
    private final Process process;

    private Child(List<String> command, Path folder, Process process) {
        this.command = command;
        this.folder = folder;
        this.process = process;
    }

    public static Child start(Path folder, List<String> command) {
        try {
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectOutput(folder.resolve("stdout.txt").toFile())
                    .redirectError(folder.resolve("stderr.txt").toFile());
            // Keeps the user's own calibrations out of the tests, and the tests' out of the user's.
            builder.environment()
                    .put("BARRIERSCOPE_HOME", folder.resolve("home").toString());
            return new Child(command, folder, builder.start());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for the end, whatever the exit code. */
    public Child finish() {
        try {
            if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
                close();
                throw new AssertionError("did not end: " + this);
            }
            return this;
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** Waits for the end, and asserts exit code 0. */
    public Child succeed() {
        assertThat(finish().exitCode()).as("exit code of %s", this).isZero();
        return this;
    }

    public int exitCode() {
        return process.exitValue();
    }

    public Process process() {
        return process;
    }

    public Path folder() {
        return folder;
    }

    public String stdout() {
        return text("stdout.txt");
    }

    public String stderr() {
        return text("stderr.txt");
    }

    public String text(String file) {
        try {
            return new String(Files.readAllBytes(folder.resolve(file)), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public JsonNode json(String file) {
        try {
            return JSON.readTree(folder.resolve(file).toFile());
        } catch (IOException e) {
            throw new AssertionError("no readable " + file + " from " + this, e);
        }
    }

    /** What the agent wrote with {@code out=out}. */
    public JsonNode profile() {
        return json("out/profile.json");
    }

    public MatchResult awaitStdout(String regex) {
        return awaitText(this::stdout, regex);
    }

    public MatchResult awaitStderr(String regex) {
        return awaitText(this::stderr, regex);
    }

    /** The URL on the agent's start line, ending in a slash. */
    public URI url() {
        return URI.create(awaitStderr("http://\\S+?:\\d+/").group());
    }

    public static String get(URI url) {
        try {
            HttpResponse<String> response = HttpClient.newHttpClient()
                    .send(HttpRequest.newBuilder(url).timeout(PATIENCE).build(), HttpResponse.BodyHandlers.ofString());
            assertThat(response.statusCode()).as("status of %s", url).isEqualTo(200);
            return response.body();
        } catch (IOException | InterruptedException e) {
            throw new AssertionError("GET " + url, e);
        }
    }

    /** Sends a line to stdin. */
    public void send(String line) {
        try {
            process.getOutputStream().write((line + "\n").getBytes(StandardCharsets.UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Asks for an orderly end first, so that the process removes its temporary files. */
    @Override
    public void close() {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroy();
        process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public String toString() {
        return String.join(" ", command) + "\nin " + folder + "\nstdout: " + tail(stdout()) + "\nstderr: "
                + tail(stderr());
    }

    private MatchResult awaitText(Supplier<String> text, String regex) {
        Pattern pattern = Pattern.compile(regex, Pattern.MULTILINE);
        await().pollInterval(Duration.ofMillis(20))
                .atMost(PATIENCE)
                .until(() -> !process.isAlive() || pattern.matcher(text.get()).find());
        return pattern.matcher(text.get())
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + regex + " from " + this));
    }

    private static String tail(String text) {
        return text.substring(Math.max(0, text.length() - 3_000));
    }
}
