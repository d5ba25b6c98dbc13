package dev.barrierscope.cli;

import dev.barrierscope.compare.TextReport;
import dev.barrierscope.model.Comparison;
import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.model.Profile;
import dev.barrierscope.report.Page;
import dev.barrierscope.report.SavedFiles;
import dev.barrierscope.report.Summary;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Prints the summary of saved results, and writes them as one HTML page.",
        footer = "%nOne folder gives DIR/report.html; two give AFTER/before-after.html.")
final class ReportCommand implements Callable<Integer> {
    private static final String PROFILE = "profile.json";

    @Parameters(
            index = "0",
            paramLabel = "DIR",
            description = "The agent's out folder, the folder that compare wrote, or the JSON file in either.")
    private Path first = Path.of("");

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "AFTER",
            description = "A second profile, taken after a change, to show beside the first.")
    private @Nullable Path second;

    @Option(names = "--out", paramLabel = "FILE", description = "Where to write the page instead.")
    private @Nullable Path out;

    @Override
    public Integer call() throws IOException {
        Path file = resultsIn(first);
        if (second != null) {
            Path afterFile = resultsIn(second);
            Page.Named before = named(first, file);
            Page.Named after = named(second, afterFile);
            print("Before", before);
            print("After", after);
            write(afterFile.resolveSibling("before-after.html"), Page.of(before, after));
        } else if (SavedFiles.isComparison(file)) {
            Comparison comparison = SavedFiles.comparison(file);
            print(TextReport.lines(comparison, file.resolveSibling("")));
            write(file.resolveSibling("report.html"), Page.of(comparison));
        } else {
            Profile profile = SavedFiles.profile(file);
            print(Summary.lines(profile));
            write(file.resolveSibling("report.html"), Page.of(profile));
        }
        return 0;
    }

    private static Path resultsIn(Path given) throws IOException {
        if (!Files.isDirectory(given)) {
            return given;
        }
        for (String name : List.of(Comparison.FILE_NAME, PROFILE)) {
            if (Files.isRegularFile(given.resolve(name))) {
                return given.resolve(name);
            }
        }
        List<Path> jvms = profilesBelow(given);
        if (jvms.size() == 1) {
            return jvms.get(0).resolve(PROFILE);
        }
        if (!jvms.isEmpty()) {
            throw new IOException(
                    given + " holds " + jvms.size() + " folders with a profile; name one, such as " + jvms.get(0));
        }
        throw new IOException(given + " holds neither " + PROFILE + " nor " + Comparison.FILE_NAME
                + "; name the folder that the agent's out option or compare wrote");
    }

    /** With {@code %p} in the out option, each JVM has a folder of its own. */
    private static List<Path> profilesBelow(Path folder) throws IOException {
        try (Stream<Path> parts = Files.list(folder)) {
            return parts.filter(part -> Files.isRegularFile(part.resolve(PROFILE)))
                    .sorted()
                    .toList();
        } catch (AccessDeniedException e) {
            throw new IOException("cannot read " + folder + ": permission denied", e);
        }
    }

    private static Page.Named named(Path given, Path file) throws IOException {
        if (SavedFiles.isComparison(file)) {
            throw new IOException(file + " is a comparison; only two profiles can be shown side by side");
        }
        return new Page.Named(given.toString(), SavedFiles.profile(file));
    }

    private static void print(String role, Page.Named side) {
        System.out.println(role + ": " + side.name());
        print(Summary.lines(side.profile()));
        System.out.println();
    }

    private static void print(List<String> lines) {
        lines.forEach(System.out::println);
    }

    private void write(Path usual, JsonFiles.Content html) throws IOException {
        Path page = out == null ? usual : Files.isDirectory(out) ? out.resolve(usual.getFileName()) : out;
        try {
            JsonFiles.replace(page, html);
        } catch (IOException e) {
            String cause = e instanceof NoSuchFileException
                    ? "its folder does not exist"
                    : e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            throw new IOException("cannot write " + page + ": " + cause + "; choose another file with --out", e);
        }
        System.out.println("Wrote " + page);
    }
}
