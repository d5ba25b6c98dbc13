package dev.barrierscope.compare;

import dev.barrierscope.model.ComparisonResult.Status;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Takes one run from launch to end, and measures it from outside. No process of the run outlives it. */
final class Execution {
    private static final long POLL_MILLIS = 10;

    /** For a service when no timeout is known yet. */
    private static final double READY_SECONDS = 300;

    private final Jvms jvms;
    private final Logs logs;
    private final double timeoutSeconds;
    private final boolean wholeLife;
    private final Map<Figure, Double> figures = new EnumMap<>(Figure.class);

    private @Nullable CpuReading cpuAtStart;

    record Logs(Path program, Path load) {}

    private interface Condition {
        boolean holds() throws IOException, RunFailure;
    }

    /** @param wholeLife whether the agent is to count the warm-up too */
    Execution(Jvms jvms, Logs logs, double timeoutSeconds, boolean wholeLife) {
        this.jvms = jvms;
        this.logs = logs;
        this.timeoutSeconds = timeoutSeconds;
        this.wholeLife = wholeLife;
    }

    /** Returns the figures that are not the agent's to give. */
    Map<Figure, Double> run(ProcessBuilder command, Settings.Window window)
            throws IOException, InterruptedException, RunFailure {
        if (window instanceof Settings.UnderLoad service && status(service.ready()) > 0) {
            throw new IOException("something already answers at the --ready URL; stop it, or use another port");
        }
        cpuAtStart = CpuReading.take(null);
        try (ProcessTree program = new ProcessTree(command, logs.program())) {
            if (window instanceof Settings.UnderLoad service) {
                serve(program, service);
            } else if (window instanceof Settings.WholeRun) {
                finish(program);
                figures.put(Figure.WALL, program.seconds());
            } else {
                warmUp(program, window);
                finish(program);
                figures.remove(Figure.CPU);
            }
        }
        return figures;
    }

    private void warmUp(ProcessTree program, Settings.Window window)
            throws IOException, InterruptedException, RunFailure {
        AtomicBoolean warm = new AtomicBoolean();
        try (Output.Tail tail = new Output.Tail(logs.program())) {
            await(program, program, () -> {
                boolean ended = !program.root().isAlive();
                if (window instanceof Settings.AfterMarker after) {
                    tail.poll(line -> warm.compareAndSet(
                            false, after.marker().matcher(line).find()));
                } else if (window instanceof Settings.AfterWarmUp after) {
                    warm.set(program.seconds() * 1000 >= after.length().toMillis());
                }
                return ended || warm.get();
            });
        }
        if (warm.get()) {
            startWindow(program);
            await(
                    program,
                    program,
                    () -> wholeLife || jvms.windowStarted() || !program.root().isAlive());
        }
        if (!(warm.get() && (wholeLife || jvms.windowStarted()))) {
            checkExit(program, "");
            if (warm.get()) {
                throw new RunFailure("ended before the measured window began");
            }
            throw new RunFailure(
                    window instanceof Settings.AfterMarker
                            ? "ended without a line that matches --marker"
                            : "ended before the time of --warmup had passed");
        }
    }

    private void finish(ProcessTree program) throws IOException, InterruptedException, RunFailure {
        await(program, program, () -> !program.root().isAlive());
        readCpu(null);
        checkExit(program, "");
        if (program.running().stream()
                .anyMatch(left ->
                        jvms.includes(left) || left.info().command().orElse("").endsWith("/java"))) {
            throw new RunFailure("left a JVM running in the background; for a service, use --ready and --load");
        }
    }

    private void serve(ProcessTree program, Settings.UnderLoad service)
            throws IOException, InterruptedException, RunFailure {
        awaitService(program, () -> {
            if (Double.isInfinite(timeoutSeconds) && program.seconds() > READY_SECONDS) {
                throw new RunFailure(Status.TIMEOUT, "did not answer at --ready in " + Text.duration(READY_SECONDS));
            }
            int status = status(service.ready());
            return status >= 200 && status < 400;
        });
        if (!jvms.anySeen()) {
            throw new RunFailure(Runner.NO_AGENT);
        }
        load(program, service);
        startWindow(program);
        awaitService(program, () -> wholeLife || jvms.windowStarted());
        figures.put(Figure.WALL, load(program, service));
        jvms.stopWindow();
        readCpu(program);
        figures.remove(Figure.CPU); // It includes the load's.
        checkServing(program);
        awaitService(program, jvms::windowStopped);
    }

    /** Returns how long the load took. */
    private double load(ProcessTree program, Settings.UnderLoad service)
            throws IOException, InterruptedException, RunFailure {
        try (ProcessTree load = new ProcessTree(new ProcessBuilder("sh", "-c", service.load()), logs.load())) {
            await(program, load, () -> !load.root().isAlive());
            checkServing(program);
            checkExit(load, "had a load that ");
            return load.seconds();
        }
    }

    private void startWindow(ProcessTree program) throws IOException {
        if (!wholeLife) {
            cpuAtStart = CpuReading.take(program);
            jvms.startWindow();
        }
    }

    private void readCpu(@Nullable ProcessTree running) {
        CpuReading now = CpuReading.take(running);
        if (now != null && cpuAtStart != null) {
            figures.putAll(now.since(cpuAtStart));
        }
    }

    private void awaitService(ProcessTree program, Condition condition)
            throws IOException, InterruptedException, RunFailure {
        await(program, program, () -> {
            checkServing(program);
            return condition.holds();
        });
    }

    /** @param awaited the one whose end is noticed at once */
    private void await(ProcessTree program, ProcessTree awaited, Condition condition)
            throws IOException, InterruptedException, RunFailure {
        long deadline = System.nanoTime() + (long) Math.min(1e18, (timeoutSeconds - program.seconds()) * 1e9);
        while (!condition.holds()) {
            if (System.nanoTime() - deadline > 0) {
                throw new RunFailure(Status.TIMEOUT, "passed the timeout of " + Text.duration(timeoutSeconds));
            }
            jvms.poll();
            if (awaited.root().isAlive()) {
                awaited.root().waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } else {
                Thread.sleep(POLL_MILLIS);
            }
        }
        jvms.poll();
    }

    /** A script may leave the service in the background and end. */
    private static void checkServing(ProcessTree program) throws RunFailure {
        if (!program.root().isAlive()) {
            checkExit(program, "");
            if (program.running().isEmpty()) {
                throw new RunFailure("ended before the load was done");
            }
        }
    }

    private static void checkExit(ProcessTree ended, String subject) throws RunFailure {
        int code = ended.root().exitValue();
        if (code != 0) {
            throw new RunFailure(subject + "ended with exit code " + code);
        }
    }

    /** The HTTP status, or -1 if nothing answers. */
    private static int status(URI url) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(1_000);
        connection.setReadTimeout(5_000);
        try {
            return connection.getResponseCode();
        } catch (IOException notYet) {
            return -1;
        } finally {
            connection.disconnect();
        }
    }
}
