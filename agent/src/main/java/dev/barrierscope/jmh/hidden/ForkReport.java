package dev.barrierscope.jmh.hidden;

import dev.barrierscope.agent.Agent;
import dev.barrierscope.model.BarrierTime;
import dev.barrierscope.model.Basis;
import dev.barrierscope.model.Distribution;
import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.model.Measure;
import dev.barrierscope.model.Op;
import dev.barrierscope.model.Profile;
import dev.barrierscope.model.Site;
import dev.barrierscope.model.Totals;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Divides a fork's profile by its operations. The unit of each figure names its basis. */
public final class ForkReport {
    private static final int SITES = 5;

    private final Profile profile;
    private final double operations;
    private final BiConsumer<String, Map.Entry<Double, String>> figures;

    private ForkReport(Profile profile, long operations, BiConsumer<String, Map.Entry<Double, String>> figures) {
        this.profile = profile;
        this.operations = (double) operations;
        this.figures = figures;
    }

    /** Hands over each figure's name, value and unit, and returns the text that goes with them. */
    public static String make(long operations, BiConsumer<String, Map.Entry<Double, String>> figures) {
        Profile profile = JsonFiles.GSON.fromJson(Agent.profileJson(), Profile.class);
        ForkReport report = new ForkReport(profile, operations, figures);
        if (profile.totals() != null) {
            report.addCounts(profile.totals());
        }
        figures.accept("heapBytes", Map.entry(Gate.heapBytes() / report.operations, "B/op"));
        report.addBarrierTime();
        report.addPercentiles();
        return report.addSites();
    }

    private void addCounts(Totals totals) {
        addAccesses("loads", totals, true, Op::isLoad);
        addAccesses("stores", totals, true, Op::isStore);
        addAccesses("copied", totals, true, op -> op == Op.ARRAYCOPY);
        addAccesses("primitiveLoads", totals, false, Op::isLoad);
        addAccesses("primitiveStores", totals, false, Op::isStore);
        add("allocations", totals.allocationCount(), Basis.COUNTED);
        add("tlabRefills", totals.tlabRefills(), Basis.OBSERVED);
        add("outsideTlab", totals.outsideTlab(), Basis.OBSERVED);
        add("oldToYoung", totals.oldToYoung(), Basis.SAMPLED);
        add("sameValue", totals.sameValue(), Basis.SAMPLED);
        totals.paths()
                .forEach((path, count) -> add(
                        "path." + path,
                        count,
                        Objects.requireNonNull(totals.pathBasis().get(path))));
    }

    /** Absent where the {@code count} level leaves these accesses out. */
    private void addAccesses(String name, Totals totals, boolean references, Predicate<Op> ops) {
        totals.accesses().stream()
                .filter(access -> ops.test(access.op()) && access.type().equals(Site.REFERENCE) == references)
                .map(Totals.Access::count)
                .reduce(Long::sum)
                .ifPresent(count -> add(name, count, Basis.COUNTED));
    }

    private void addBarrierTime() {
        BarrierTime time = profile.barrierTime();
        if (time != null) {
            String unit = time.basis() + "-ns/op";
            figures.accept("time.low", Map.entry(time.lowSeconds() * 1e9 / operations, unit));
            figures.accept("time.high", Map.entry(time.highSeconds() * 1e9 / operations, unit));
        }
    }

    private void addPercentiles() {
        for (Distribution distribution : profile.distributions()) {
            if (distribution.measure() == Measure.TLAB_REFILL_SECONDS) {
                addPercentiles("refill", distribution, 1e6, "us");
            } else if (distribution.measure() == Measure.GC_PAUSE_SECONDS) {
                String kind = String.valueOf(distribution.label())
                        .toLowerCase(Locale.ROOT)
                        .replace("pause", "")
                        .replaceAll("\\W+", " ")
                        .strip()
                        .replace(' ', '_');
                addPercentiles("pause." + kind, distribution, 1e3, "ms");
            }
        }
    }

    private void addPercentiles(String name, Distribution distribution, double scale, String unit) {
        for (int percentile : List.of(50, 99, 100)) {
            Double seconds = distribution.at(percentile);
            if (seconds != null) {
                figures.accept(
                        name + (percentile == 100 ? ".max" : ".p" + percentile), Map.entry(seconds * scale, unit));
            }
        }
    }

    private String addSites() {
        StringBuilder text = new StringBuilder();
        if (profile.totals() != null) {
            text.append("Scores under this profiler include its probes: take times from a run without it.\n");
        }
        Set<String> names = new HashSet<>();
        for (Site site : profile.sites().stream().limit(SITES).toList()) {
            if (names.isEmpty()) {
                text.append("Hottest sites, per operation:\n");
            }
            String what = site.op() + " " + Objects.requireNonNullElse(site.field(), site.type());
            text.append(
                    String.format(Locale.ROOT, "%12.4f  %s  %s\n", site.count() / operations, site.location(), what));
            String name = "site." + site.location().substring(site.className().lastIndexOf('.') + 1) + "." + site.op();
            add(names.add(name) ? name : name + "#" + site.index(), site.count(), Basis.COUNTED);
        }
        profile.notes().forEach(note -> text.append("Note: ").append(note).append('\n'));
        return text.toString();
    }

    private void add(String name, @Nullable Long count, Basis basis) {
        if (count != null) {
            figures.accept(name, Map.entry(count / operations, basis + "/op"));
        }
    }
}
