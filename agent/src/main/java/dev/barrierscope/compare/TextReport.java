package dev.barrierscope.compare;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.BarrierTime;
import dev.barrierscope.model.Basis;
import dev.barrierscope.model.Comparison;
import dev.barrierscope.model.Comparison.Interval;
import dev.barrierscope.model.ComparisonResult;
import dev.barrierscope.model.ComparisonResult.Explanation;
import dev.barrierscope.model.ComparisonResult.Lbo;
import dev.barrierscope.model.ComparisonResult.Split;
import dev.barrierscope.model.ComparisonResult.Status;
import dev.barrierscope.model.Site;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A comparison for the terminal. */
public final class TextReport {
    private static final int SITES = 3;
    private static final double PER_MIB = 1.0 / HeapSizes.MIB;

    private final Comparison comparison;
    private final List<ComparisonResult> ok;
    private final List<String> lines = new ArrayList<>();

    private TextReport(Comparison comparison) {
        this.comparison = comparison;
        ok = comparison.results().stream().filter(r -> r.status() == Status.OK).toList();
    }

    public static List<String> lines(Comparison comparison, Path folder) {
        TextReport report = new TextReport(comparison);
        report.section(
                "Costs: observed without probes; means with 95% confidence intervals. " + comparison.window(),
                report.costs(),
                "LBO, the lower-bound overhead, is the time over the least that any contestant took outside pauses.");
        report.section("Work and scores", report.scores());
        report.section("Pauses and stalls, observed", report.pauses());
        report.split();
        report.section(
                "Sites behind the barrier time, costliest first, from one run with probes (counted; ~ is sampled)",
                report.sites());
        report.section("Other causes", report.causes());
        report.section("Without a result", report.failures(folder));
        report.section("Notes", comparison.notes());
        report.section("Conclusions", comparison.conclusions());
        return report.lines;
    }

    private void section(String heading, List<String> body, String... legend) {
        if (!body.isEmpty()) {
            lines.add("");
            lines.add(heading);
            Stream.concat(body.stream(), Stream.of(legend)).forEach(line -> lines.add("  " + line));
        }
    }

    private List<String> costs() {
        return new Table<>(ok, ComparisonResult::name)
                .column("wall s", r -> cell(r.wallSeconds(), 1))
                .column("CPU s", r -> cell(r.cpuSeconds(), 1))
                .column("peak RSS MiB", r -> cell(r.peakResidentBytes(), PER_MIB))
                .column("alloc MiB/s", r -> cell(r.allocationBytesPerSecond(), PER_MIB))
                .column("LBO wall", r -> ratio(r, Lbo::wall))
                .column("LBO CPU", r -> ratio(r, Lbo::cpu))
                .column("disturbed runs", TextReport::disturbed)
                .lines();
    }

    private List<String> scores() {
        Table<ComparisonResult> table = new Table<>(ok, ComparisonResult::name)
                .column("wall us/op", r -> cell(r.wallSecondsPerOperation(), 1e6))
                .column("CPU us/op", r -> cell(r.cpuSecondsPerOperation(), 1e6));
        for (Comparison.Score score : comparison.scores()) {
            table.column(
                    score.name(),
                    r -> cell(r.scores() == null ? null : r.scores().get(score.name()), 1));
        }
        return table.lines();
    }

    private List<String> pauses() {
        return new Table<>(ok, ComparisonResult::name)
                .column("total ms", r -> cell(r.pauseSeconds(), 1e3))
                .column("p50 ms", r -> cell(r.pauseP50Seconds(), 1e3))
                .column("p99 ms", r -> cell(r.pauseP99Seconds(), 1e3))
                .column("max ms", r -> cell(r.pauseMaxSeconds(), 1e3))
                .column("stalls", r -> cell(r.allocationStalls(), 1))
                .column("stalled ms", r -> cell(r.allocationStallSeconds(), 1e3))
                .lines();
    }

    private void split() {
        List<ComparisonResult> rows = ok.stream().filter(r -> r.split() != null).toList();
        if (rows.isEmpty()) {
            return;
        }
        Split any = split(rows.get(0));
        section(
                "CPU overhead by cause, in seconds beyond the " + Text.time(any.baselineSeconds()) + " that "
                        + any.baseline() + " spends outside pauses",
                new Table<>(rows, ComparisonResult::name)
                        .column("total", r -> decimals(split(r).overheadSeconds(), 2) + noise(r))
                        .column("pauses", r -> decimals(split(r).pauseSeconds(), 2))
                        .column("concurrent", r -> decimals(split(r).concurrentSeconds(), 2))
                        .column("JIT", r -> decimals(split(r).jitSeconds(), 2))
                        .column("app threads", r -> decimals(split(r).applicationSeconds(), 2))
                        .column("barriers (estimated)", r -> range(split(r).barrierTime()))
                        .column("unexplained", r -> percent(split(r).unexplainedShare()))
                        .lines(),
                "Concurrent, JIT and app threads are differences from " + any.baseline()
                        + (rows.stream().anyMatch(r -> split(r).barrierTime() != null)
                                ? ". Barriers is a whole time, not a difference."
                                : "."));
    }

    /** The total's interval, beside which small parts mean little. */
    private static String noise(ComparisonResult result) {
        Interval ratio = result.lbo() == null ? null : result.lbo().cpuInterval();
        return ratio == null || ratio.high() == null
                ? ""
                : " +-" + decimals(Statistics.halfWidth(ratio) * split(result).baselineSeconds(), 2);
    }

    /** Each sentence once, after all that it holds for. */
    private List<String> causes() {
        Map<String, List<String>> names = new LinkedHashMap<>();
        for (ComparisonResult result : ok) {
            result.causes()
                    .forEach(cause -> names.computeIfAbsent(cause, none -> new ArrayList<>())
                            .add(result.name()));
        }
        return names.entrySet().stream()
                .map(cause -> Text.list(cause.getValue()) + ": " + cause.getKey())
                .toList();
    }

    private List<String> sites() {
        List<String> rows = new ArrayList<>();
        for (ComparisonResult result : ok) {
            Explanation explanation = result.explanation();
            List<Site> sites = explanation == null
                    ? List.of()
                    : explanation.sites().stream()
                            .filter(site -> Explanations.hasBarrier(site, result.collector()))
                            .limit(SITES)
                            .toList();
            if (!sites.isEmpty()) {
                rows.add(result.name());
                sites.forEach(site -> rows.add(describe(site, sites)));
            }
        }
        return rows;
    }

    /** With what makes it dearer than its count suggests. */
    private static String describe(Site site, List<Site> listed) {
        StringBuilder line = new StringBuilder(
                String.format(Locale.ROOT, "%,15d %-11s %s", site.count(), site.op(), site.location()));
        if (listed.stream()
                        .filter(other ->
                                other.op() == site.op() && other.location().equals(site.location()))
                        .count()
                > 1) {
            line.append(" #").append(site.index());
        }
        Map<BarrierPath, Long> paths = site.paths() == null ? Map.of() : site.paths();
        paths.forEach((path, count) -> {
            if (path.isSlow()) {
                boolean sampled = site.pathBasis() != null && site.pathBasis().get(path) == Basis.SAMPLED;
                line.append(share(count, site, sampled, path.toString()));
            }
        });
        return line + (site.oldToYoung() == null ? "" : share(site.oldToYoung(), site, true, "old to young"));
    }

    private static String share(long count, Site site, boolean sampled, String what) {
        return count == 0 || count * 100 < site.count()
                ? ""
                : (sampled ? ", ~" : ", ") + Text.percent(Math.min(1, (double) count / site.count())) + " " + what;
    }

    private List<String> failures(Path folder) {
        Comparison.Barriers barriers = comparison.barriers();
        return Stream.concat(
                        comparison.results().stream(), barriers == null ? Stream.empty() : barriers.results().stream())
                .filter(r -> r.status() != Status.OK)
                .map(r -> r.name() + " " + r.failure() + (r.log() == null ? "" : "; see " + folder.resolve(r.log())))
                .toList();
    }

    private static Split split(ComparisonResult result) {
        return Objects.requireNonNull(result.split());
    }

    private static @Nullable String cell(@Nullable Interval interval, double scale) {
        if (interval == null) {
            return null;
        }
        double mean = interval.mean() * scale;
        double size = Math.max(Math.abs(mean), interval.high() == null ? 0 : Statistics.halfWidth(interval) * scale);
        int places = size == 0 ? 0 : Math.max(0, 2 - (int) Math.floor(Math.log10(size)));
        return decimals(mean, places)
                + (interval.high() == null || mean == 0
                        ? ""
                        : " +-" + decimals(Statistics.halfWidth(interval) * scale, places));
    }

    private static @Nullable String ratio(ComparisonResult result, Function<Lbo, @Nullable Double> part) {
        Double ratio = result.lbo() == null ? null : part.apply(result.lbo());
        return ratio == null ? null : decimals(ratio, 3);
    }

    private static @Nullable String disturbed(ComparisonResult result) {
        long runs = result.runs().stream()
                .filter(run -> run.counted() && run.disturbed())
                .count();
        return runs == 0 ? null : Long.toString(runs);
    }

    private static @Nullable String range(@Nullable BarrierTime time) {
        if (time == null) {
            return null;
        }
        return time.highSeconds() < 0.005
                ? "under 0.01"
                : decimals(time.lowSeconds(), 2) + " to " + decimals(time.highSeconds(), 2);
    }

    private static @Nullable String percent(@Nullable Double share) {
        return share == null ? null : decimals(share * 100, 0) + "%";
    }

    private static String decimals(double value, int places) {
        return String.format(Locale.ROOT, "%." + places + "f", value).replaceFirst("^-(?=[0.]+$)", "");
    }
}
