package dev.barrierscope.benchmarks;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.LinuxPerfNormProfiler;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one case on one collector through JMH, and turns whatever happens into a cell. */
final class CaseRunner {
    static final List<String> COUNTERS = List.of("cycles", "instructions", "branches");

    private static final String PERF_OPTIONS = "events=" + String.join(",", COUNTERS);
    private static final String PROFILER = "dev.barrierscope.jmh.BarrierProfiler";
    private static final Pattern NO_COLLECTOR = Pattern.compile("Use\\w+GC.*not supported|Unrecognized.*Use\\w+GC");
    private static final Pattern CAUSE =
            Pattern.compile("Exception|Error:|^\\[barrierscope]|^Too small|^Invalid|^Could not reserve");

    private final Schedule schedule;
    private final boolean hasCounters = perfHasCounters();
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();

    CaseRunner(Schedule schedule) {
        this.schedule = schedule;
    }

    boolean hasCounters() {
        return hasCounters;
    }

    Cell run(Experiment test, Map<String, String> values, Collector collector) throws IOException {
        if (!test.runsOn(collector)) {
            return Cell.marked(values, collector, "not_applicable", null);
        }
        Cell scored;
        try {
            scored = score(test, values, collector);
        } catch (RunnerException e) {
            String log = output.toString(StandardCharsets.UTF_8);
            if (log.contains("java.lang.OutOfMemoryError")) {
                return Cell.marked(values, collector, "out_of_memory", null);
            }
            return NO_COLLECTOR.matcher(log).find()
                    ? Cell.marked(values, collector, "unavailable", null)
                    : Cell.marked(values, collector, "failed", reason(e));
        }
        try {
            return schedule.explain() ? scored.explained(explain(test, values, collector), null) : scored;
        } catch (RunnerException e) {
            return scored.explained(null, "the profiled fork failed: " + reason(e));
        }
    }

    private Cell score(Experiment test, Map<String, String> values, Collector collector)
            throws IOException, RunnerException {
        Path logs = Files.createTempDirectory("benchmarks");
        try {
            String logFlag = Pauses.LOG_FLAG.formatted(logs.resolve("%p.log"));
            ChainedOptionsBuilder options = options(test, values, collector, List.of(logFlag));
            if (hasCounters) {
                options.addProfiler(LinuxPerfNormProfiler.class, PERF_OPTIONS);
            }
            RunResult run = run(options.forks(schedule.forks()));
            Result<?> score = run.getPrimaryResult();
            return new Cell(
                    values,
                    collector.toString(),
                    "ok",
                    null,
                    score.getScore(),
                    score.getScoreError(),
                    test.allocates() ? pauses(run, logs) : null,
                    hasCounters ? secondary(run, "(" + String.join("|", COUNTERS) + ")(:\\w+)?") : null,
                    null);
        } finally {
            for (Path log : list(logs)) {
                Files.delete(log);
            }
            Files.delete(logs);
        }
    }

    private Map<String, Double> explain(Experiment test, Map<String, String> values, Collector collector)
            throws RunnerException {
        return secondary(
                run(options(test, values, collector, List.of())
                        .forks(1)
                        .addProfiler(PROFILER, "paths=sampled;listen=off")),
                "barrier\\.(.*)");
    }

    private ChainedOptionsBuilder options(
            Experiment test, Map<String, String> values, Collector collector, List<String> moreFlags) {
        TimeValue time = TimeValue.milliseconds(schedule.iterationMillis(test));
        ChainedOptionsBuilder options = new OptionsBuilder()
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .warmupIterations(schedule.warmups())
                .warmupTime(time)
                .measurementIterations(schedule.iterations())
                .measurementTime(time)
                .shouldFailOnError(true);
        List<String> flags = new ArrayList<>(collector.flags());
        flags.addAll(List.of("-Xms" + schedule.heap(), "-Xmx" + schedule.heap(), "-XX:+ExitOnOutOfMemoryError"));
        flags.addAll(moreFlags);
        if (test.allocates()) {
            flags.add("-XX:+AlwaysPreTouch");
        }
        test.fixed().forEach(options::param);
        String benchmark = test.benchmark();
        for (Dimension dimension : test.dimensions()) {
            String value = Objects.requireNonNull(values.get(dimension.name()));
            switch (dimension.kind()) {
                case PARAMETER -> options.param(dimension.name(), value);
                case THREADS -> options.threads(Integer.parseInt(value));
                case METHOD -> benchmark += value;
                case JIT -> flags.add(jitFlag(value));
            }
        }
        return options.include(Pattern.quote(benchmark) + "$").jvmArgs(flags.toArray(String[]::new));
    }

    private RunResult run(ChainedOptionsBuilder options) throws RunnerException {
        output.reset();
        PrintStream sink = new PrintStream(output, true, StandardCharsets.UTF_8);
        return new Runner(options.build(), OutputFormatFactory.createFormatInstance(sink, VerboseMode.NORMAL))
                .runSingle();
    }

    private String reason(RunnerException failure) {
        return output.toString(StandardCharsets.UTF_8)
                .lines()
                .filter(line -> !line.startsWith("#") && CAUSE.matcher(line).find())
                .findFirst()
                .orElse(String.valueOf(failure.getMessage()));
    }

    private static String jitFlag(String jit) {
        return switch (jit) {
            case "interpreter" -> "-Xint";
            case "c1" -> "-XX:TieredStopAtLevel=1";
            default -> "-XX:-TieredCompilation";
        };
    }

    /** The secondary results whose names match, by the pattern's first group. */
    private static Map<String, Double> secondary(RunResult run, String pattern) {
        Map<String, Double> figures = new LinkedHashMap<>();
        run.getSecondaryResults().forEach((name, result) -> {
            if (name.matches(pattern) && Double.isFinite(result.getScore())) {
                figures.put(name.replaceFirst(pattern, "$1"), result.getScore());
            }
        });
        return figures;
    }

    private static Pauses pauses(RunResult run, Path logs) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path log : list(logs)) {
            lines.addAll(Files.readAllLines(log));
        }
        return run.getBenchmarkResults().stream()
                .map(BenchmarkResult::getMetadata)
                .map(fork -> Pauses.between(fork.getMeasurementTime(), fork.getStopTime(), lines))
                .reduce(Pauses::plus)
                .orElseThrow();
    }

    private static List<Path> list(Path folder) throws IOException {
        try (var files = Files.list(folder)) {
            return files.toList();
        }
    }

    /** JMH accepts events that perf knows by name, even where the machine has no counter for them. */
    private static boolean perfHasCounters() {
        try {
            var unused = new LinuxPerfNormProfiler(PERF_OPTIONS);
            Process perf = new ProcessBuilder("perf", "stat", "-x,", "-e", "cycles", "true")
                    .redirectErrorStream(true)
                    .start();
            return perf.inputReader().lines().anyMatch(line -> line.matches("\\d+,.*cycles.*"));
        } catch (ProfilerException | IOException e) {
            return false;
        }
    }
}
