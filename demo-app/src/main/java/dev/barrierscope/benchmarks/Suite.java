package dev.barrierscope.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of benchmarks.jar. */
@Command(
        name = "java -jar benchmarks.jar",
        description = "Benchmarks garbage collectors: allocation, live data, roots and barriers.",
        sortOptions = false)
public final class Suite implements Callable<Integer> {
    @Parameters(paramLabel = "PATTERN", description = "A regular expression found in the names of the tests to run.")
    private List<String> patterns = List.of("");

    @Option(names = "--list", description = "Lists the tests and their dimensions.")
    private boolean list;

    @Option(names = "--quick", description = "Fewer values, one fork, short iterations: about 3 minutes a collector.")
    private boolean quick;

    @Option(
            names = "--collectors",
            split = "\\s*,\\s*",
            splitSynopsisLabel = ",",
            paramLabel = "NAME",
            defaultValue = "g1",
            description = "Of ${COMPLETION-CANDIDATES}. Default: g1.")
    private List<Collector> collectors = List.of();

    @Option(names = "--explain", description = "Adds a profiled fork, and its counts per operation.")
    private boolean explain;

    @Option(names = "-p", paramLabel = "DIMENSION=VALUES", description = "Such as -p length=10,1000.")
    private Map<String, String> typedOverrides = Map.of();

    @Option(names = "--heap", paramLabel = "SIZE", description = "Of each fork. Default: 1g.")
    private String heap = "1g";

    @Option(names = "--forks", paramLabel = "N", description = "Default: 2, or 1 with --quick.")
    private @Nullable Integer forks;

    @Option(names = "--millis", paramLabel = "N", description = "Of an iteration. Default: 400, or 100 with --quick.")
    private @Nullable Integer millis;

    @Option(names = "--out", paramLabel = "FILE", description = "For the JSON. Default: benchmarks.json.")
    private Path out = Path.of("benchmarks.json");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private final Map<String, String> overrides = new LinkedHashMap<>();

    private Suite() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Suite())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() {
        Map<Experiment, List<Map<String, String>>> plan = new LinkedHashMap<>();
        typedOverrides.forEach((name, values) -> overrides.put(name.strip().toLowerCase(Locale.ROOT), values));
        Schedule schedule;
        try {
            schedule = schedule();
            tests().forEach(test -> plan.put(test, test.cases(this::values)));
        } catch (IllegalArgumentException e) {
            System.err.println("benchmarks: " + e.getMessage());
            return ExitCode.USAGE;
        }
        if (list) {
            plan.keySet().forEach(this::describe);
            return ExitCode.OK;
        }
        try {
            return new Run(schedule, collectors.stream().distinct().toList(), out).execute(plan)
                    ? ExitCode.OK
                    : ExitCode.SOFTWARE;
        } catch (IOException e) {
            System.err.println("benchmarks: cannot write " + e.getMessage());
            return ExitCode.SOFTWARE;
        }
    }

    private Schedule schedule() {
        Schedule schedule = new Schedule(
                Objects.requireNonNullElse(forks, quick ? 1 : 2),
                3,
                5,
                Objects.requireNonNullElse(millis, quick ? 100 : 400),
                heap.strip().toLowerCase(Locale.ROOT).replaceFirst("\\s*([mg])i?b?$", "$1"),
                explain);
        if (schedule.forks() < 1 || schedule.iterationMillis() < 1) {
            throw new IllegalArgumentException("--forks and --millis must be at least 1");
        }
        if (!schedule.heap().matches("[1-9]\\d*[mg]")) {
            throw new IllegalArgumentException("wrong --heap '" + heap + "': use a size such as 512m or 2g");
        }
        return schedule;
    }

    private List<Experiment> tests() {
        List<Experiment> wanted =
                patterns.stream().map(Suite::matching).flatMap(List::stream).toList();
        List<Experiment> tests = Catalog.TESTS.stream().filter(wanted::contains).toList();
        List<String> known = tests.stream()
                .flatMap(test -> test.dimensions().stream())
                .map(Dimension::name)
                .distinct()
                .toList();
        for (String name : overrides.keySet()) {
            if (!known.contains(name)) {
                throw new IllegalArgumentException(
                        "unknown dimension '" + name + "': these tests have " + String.join(", ", known));
            }
        }
        return tests;
    }

    private static List<Experiment> matching(String pattern) {
        Pattern wanted;
        try {
            wanted = Pattern.compile(pattern.strip(), Pattern.CASE_INSENSITIVE);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "'" + pattern + "' is not a regular expression: " + e.getDescription(), e);
        }
        List<Experiment> tests = Catalog.TESTS.stream()
                .filter(test -> wanted.matcher(test.name()).find())
                .toList();
        if (tests.isEmpty()) {
            throw new IllegalArgumentException("no test matches '" + pattern + "'; --list shows their names");
        }
        return tests;
    }

    private List<String> values(Dimension dimension) {
        String typed = overrides.get(dimension.name());
        if (typed != null) {
            return Arrays.stream(typed.split(",", -1))
                    .map(dimension::check)
                    .distinct()
                    .toList();
        }
        return quick ? dimension.quickValues() : dimension.values();
    }

    private void describe(Experiment test) {
        System.out.printf("%-24s %s%n", test.name(), test.description());
        for (Dimension dimension : test.dimensions()) {
            System.out.printf("%-26s %s: %s%n", "", dimension.name(), String.join(", ", values(dimension)));
        }
    }
}
