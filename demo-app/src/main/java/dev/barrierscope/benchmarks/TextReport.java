package dev.barrierscope.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report on stdout. */
final class TextReport {
    private static final List<String> EXPLAINED = List.of("loads", "stores", "allocations", "heapBytes", "tlabRefills");
    private static final String PATH = "path.";
    private static final double LEAST_PATH_SHOWN = 0.0005;

    private TextReport() {}

    static String header(Machine machine, Schedule schedule, boolean hasCounters) {
        return String.format(
                Locale.ROOT,
                """
                JVM:       %s
                OS:        %s
                Hardware:  %s, %d processors, %.0f GiB
                Schedule:  heap %s; forks %d; iterations %d + %d of %d ms, twice as long where a test makes garbage
                Scores:    ns/op on each thread ± 99.9%% confidence, from forks without probes
                Pauses:    their number, their share of the measured time, and the longest, from the GC log
                Counters:  cycles/instructions/branches per operation%s
                """,
                machine.jvm(),
                machine.os(),
                Objects.requireNonNullElse(machine.cpu(), "unknown CPU"),
                machine.processors(),
                machine.memoryBytes() / (double) (1 << 30),
                schedule.heap(),
                schedule.forks(),
                schedule.warmups(),
                schedule.iterations(),
                schedule.iterationMillis(),
                hasCounters ? ", from perfnorm" : "; - here, as perf is missing or has no counters");
    }

    static String of(Experiment test, List<Cell> cells) {
        Map<Map<String, String>, List<Cell>> byCase = cells.stream()
                .collect(Collectors.groupingBy(Cell::parameters, LinkedHashMap::new, Collectors.toList()));
        Map<String, Function<Cell, String>> figures = new LinkedHashMap<>();
        figures.put("ns/op", cell -> score(cell, cells));
        if (test.allocates()) {
            figures.put("pauses", cell -> pauses(cell.pauses()));
        }
        figures.put("counters", TextReport::counters);

        List<String> head = dimensionNames(test);
        List<String> collectors = cells.stream().map(Cell::collector).distinct().toList();
        figures.keySet().forEach(figure -> collectors.forEach(collector -> head.add(collector + " " + figure)));
        List<List<String>> rows = new ArrayList<>(List.of(head));
        byCase.forEach((values, ofCase) -> {
            List<String> row = new ArrayList<>(values.values());
            figures.values().forEach(figure -> ofCase.stream().map(figure).forEach(row::add));
            rows.add(row);
        });
        return test.name() + ": " + test.description() + "\n" + table(rows) + explanation(test, cells) + reasons(cells);
    }

    private static String explanation(Experiment test, List<Cell> cells) {
        List<String> head = dimensionNames(test);
        head.add("collector");
        head.addAll(EXPLAINED);
        head.add("paths");
        List<List<String>> rows = new ArrayList<>(List.of(head));
        for (Cell cell : cells) {
            Map<String, Double> figures = cell.explain();
            if (figures != null) {
                List<String> row = new ArrayList<>(cell.parameters().values());
                row.add(cell.collector());
                EXPLAINED.forEach(name -> row.add(number(figures.get(name))));
                row.add(figures.entrySet().stream()
                        .filter(e -> e.getKey().startsWith(PATH) && e.getValue() >= LEAST_PATH_SHOWN)
                        .map(e -> e.getKey().substring(PATH.length()) + " " + number(e.getValue()))
                        .collect(Collectors.joining(", ")));
                rows.add(row);
            }
        }
        return rows.size() == 1 ? "" : "\n  Per operation, in a profiled fork with paths=sampled:\n" + table(rows);
    }

    private static String reasons(List<Cell> cells) {
        return cells.stream()
                .filter(cell -> cell.reason() != null)
                .map(cell -> "  " + cell.collector() + ": " + cell.reason() + "\n")
                .distinct()
                .collect(Collectors.joining());
    }

    private static String score(Cell cell, List<Cell> all) {
        Double score = cell.score();
        if (score == null) {
            return "(" + cell.status().replace('_', ' ') + ")";
        }
        String format = score < 100 ? "%.2f ± %.2f" : "%.0f ± %.0f";
        String text = String.format(Locale.ROOT, format, score, cell.error());
        Map<String, String> empty = new HashMap<>(cell.parameters());
        empty.replace("type", "none");
        return all.stream()
                .filter(other -> !empty.equals(cell.parameters()) && empty.equals(other.parameters()))
                .filter(other -> other.collector().equals(cell.collector()))
                .flatMap(other -> Stream.ofNullable(other.score()))
                .map(none -> text + String.format(Locale.ROOT, " (%+.2f)", score - none))
                .findFirst()
                .orElse(text);
    }

    private static String pauses(@Nullable Pauses pauses) {
        if (pauses == null) {
            return "-";
        }
        Double max = pauses.maxSeconds();
        if (max == null) {
            return "0";
        }
        double percent = 100 * pauses.seconds() / pauses.measuredSeconds();
        return String.format(Locale.ROOT, "%d, %.1f%%, %s ms", pauses.count(), percent, number(max * 1e3));
    }

    private static String counters(Cell cell) {
        Map<String, Double> counters = cell.counters();
        return counters == null
                ? "-"
                : CaseRunner.COUNTERS.stream().map(c -> number(counters.get(c))).collect(Collectors.joining("/"));
    }

    private static String number(@Nullable Double value) {
        if (value == null) {
            return "-";
        }
        BigDecimal exact = BigDecimal.valueOf(value);
        return value >= 100
                ? Long.toString(Math.round(value))
                : exact.round(new MathContext(3)).stripTrailingZeros().toPlainString();
    }

    private static List<String> dimensionNames(Experiment test) {
        return test.dimensions().stream().map(Dimension::name).collect(Collectors.toCollection(ArrayList::new));
    }

    private static String table(List<List<String>> rows) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder("  ");
            for (int i = 0; i < widths.length; i++) {
                line.append(row.get(i)).append(" ".repeat(widths[i] - row.get(i).length() + 3));
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
