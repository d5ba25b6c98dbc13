package dev.barrierscope.benchmarks;

import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One run of the suite. It prints and saves each test as it ends, so that an interrupted run keeps what it has. */
final class Run {
    private static final int FORMAT_VERSION = 1;

    private final Schedule schedule;
    private final List<Collector> collectors;
    private final Path file;
    private final List<TestResult> results = new ArrayList<>();

    private record TestResult(String name, String description, List<Cell> results) {}

    private record Saved(int formatVersion, Machine machine, Schedule schedule, String unit, List<TestResult> tests) {}

    Run(Schedule schedule, List<Collector> collectors, Path file) {
        this.schedule = schedule;
        this.collectors = collectors;
        this.file = file;
    }

    /** Returns false if a benchmark failed; a missing collector or a full heap is a result. */
    boolean execute(Map<Experiment, List<Map<String, String>>> plan) throws IOException {
        Machine machine = Machine.here();
        save(machine);
        CaseRunner runner = new CaseRunner(schedule);
        System.out.println(TextReport.header(machine, schedule, runner.hasCounters()));
        Progress progress = new Progress(plan);
        for (Map.Entry<Experiment, List<Map<String, String>>> entry : plan.entrySet()) {
            Experiment test = entry.getKey();
            List<Cell> cells = new ArrayList<>();
            for (Map<String, String> values : entry.getValue()) {
                for (Collector collector : collectors) {
                    progress.starting(test, values, collector);
                    cells.add(runner.run(test, values, collector));
                }
            }
            progress.clear();
            System.out.println(TextReport.of(test, cells));
            results.add(new TestResult(test.name(), test.description(), cells));
            save(machine);
        }
        System.err.println("Saved in " + file);
        return results.stream()
                .flatMap(test -> test.results().stream())
                .noneMatch(c -> c.status().equals("failed"));
    }

    private void save(Machine machine) throws IOException {
        Saved saved = new Saved(FORMAT_VERSION, machine, schedule, "ns/op", results);
        Files.createDirectories(file.toAbsolutePath().getParent());
        Files.writeString(file, new GsonBuilder().setPrettyPrinting().create().toJson(saved));
    }

    /** On stderr: one line that is rewritten on a terminal, and a line for each cell elsewhere. */
    private final class Progress {
        @SuppressWarnings("SystemConsoleNull") // Only JDK 22 to 24 have a console without a terminal.
        private final boolean terminal = System.console() != null;

        private final long startNanos = System.nanoTime();
        private int cells;
        private int started;
        private long expectedMillis;
        private long doneMillis;

        Progress(Map<Experiment, List<Map<String, String>>> plan) {
            plan.forEach((test, cases) -> {
                cells += cases.size() * collectors.size();
                expectedMillis += schedule.expectedMillis(test) * cases.size() * collectors.size();
            });
        }

        void starting(Experiment test, Map<String, String> values, Collector collector) {
            double pace = doneMillis == 0 ? 1 : (System.nanoTime() - startNanos) / 1e6 / doneMillis;
            long left = Math.round((expectedMillis - doneMillis) * pace / 1e3);
            doneMillis += schedule.expectedMillis(test);
            clear();
            System.err.printf(
                    Locale.ROOT,
                    "[%d/%d, %d:%02d left] %s %s %s%s",
                    ++started,
                    cells,
                    left / 60,
                    left % 60,
                    test.name(),
                    String.join(" ", values.values()),
                    collector,
                    terminal ? "" : System.lineSeparator());
        }

        void clear() {
            if (terminal) {
                System.err.print("\r" + " ".repeat(79) + "\r");
            }
        }
    }
}
