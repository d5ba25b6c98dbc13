package dev.barrierscope.report;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.BarrierTime;
import dev.barrierscope.model.Basis;
import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Distribution;
import dev.barrierscope.model.Measure;
import dev.barrierscope.model.Op;
import dev.barrierscope.model.Profile;
import dev.barrierscope.model.Site;
import dev.barrierscope.model.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The summary's lines on what the program did: accesses, allocation and barriers. */
final class ProgramLines {
    private ProgramLines() {}

    static void addTo(Lines lines, Profile profile) {
        Totals totals = profile.totals();
        if (totals != null) {
            lines.add("counted", counts(totals));
        }
        lines.add("allocated", allocation(profile));
        if (profile.jvm().collector() == Collector.EPSILON) {
            lines.add("barriers: Epsilon has no barriers");
        } else if (totals != null) {
            paths(lines, profile, totals);
            barrierTime(lines, profile, totals);
        }
        if (totals != null) {
            timings(lines, profile, totals);
        }
    }

    private static List<String> counts(Totals totals) {
        String[] nouns = {"reference load", "reference store", "copied reference", "primitive load", "primitive store"};
        long[] sums = new long[nouns.length];
        boolean[] covered = new boolean[nouns.length];
        for (Totals.Access access : totals.accesses()) {
            int kind = access.op() == Op.ARRAYCOPY
                    ? 2
                    : (access.type().equals(Site.REFERENCE) ? 0 : 3)
                            + (access.op().isLoad() ? 0 : 1);
            sums[kind] += access.count();
            covered[kind] = true;
        }
        List<String> items = new ArrayList<>();
        for (int kind = 0; kind < nouns.length; kind++) {
            if (covered[kind]) {
                items.add(Units.count(sums[kind], nouns[kind]));
            }
        }
        items.add(Units.count(totals.allocationCount(), "allocation"));
        return items;
    }

    private static List<String> allocation(Profile profile) {
        List<String> items = new ArrayList<>();
        Long real = profile.gc() == null ? null : profile.gc().allocatedBytes();
        Totals totals = profile.totals();
        if (real != null) {
            double seconds = profile.run().seconds();
            String rate = seconds > 0 ? " at " + Units.bytes(Math.round(real / seconds)) + "/s" : "";
            Long own = totals == null ? null : totals.agentAllocatedBytes();
            String ofAgent = own == null ? "" : ", " + Units.bytes(Math.min(own, real)) + " of it by the agent";
            items.add(Units.bytes(real) + rate + ofAgent + " (observed)");
        }
        if (totals != null) {
            if (totals.allocationBytes() != null) {
                items.add(Units.bytes(totals.allocationBytes()) + " in bytecodes (counted)");
            }
            if (totals.unprobedAllocationShare() != null) {
                items.add(Units.percent(totals.unprobedAllocationShare()) + " outside probed code (estimated)");
            }
        }
        return items;
    }

    private static void paths(Lines lines, Profile profile, Totals totals) {
        for (Basis basis : Basis.values()) {
            List<String> items = new ArrayList<>();
            for (BarrierPath path : BarrierPath.values()) {
                Long count = totals.paths().get(path);
                if (count != null && totals.pathBasis().get(path) == basis) {
                    Long error = totals.pathError().get(path);
                    items.add(path + " " + Units.count(count) + (error == null ? "" : " +-" + Units.count(error)));
                }
            }
            if (basis == Basis.SAMPLED && totals.oldToYoung() != null) {
                items.add("old-to-young " + Units.count(totals.oldToYoung()));
            }
            if (basis == Basis.SAMPLED && totals.sameValue() != null) {
                items.add("same value " + Units.count(totals.sameValue()));
            }
            lines.add("barrier paths (" + basis + ")", items);
        }
        String more = addedBySampling(profile.jvm());
        if (more != null
                && !profile.run().paths().equals("sampled")
                && !totals.accesses().isEmpty()) {
            lines.add("paths=sampled would add " + more);
        }
    }

    private static @Nullable String addedBySampling(Profile.Jvm jvm) {
        Collector collector = jvm.collector();
        if (collector == Collector.G1) {
            return "the stores that each test filters out, old-to-young stores and same-value stores";
        } else if (collector == Collector.SERIAL || collector == Collector.PARALLEL) {
            return "old-to-young stores and same-value stores";
        } else if (collector == Collector.ZGC && Boolean.TRUE.equals(jvm.generational())) {
            return "fast and slow loads and stores at every site, slow-path times and same-value stores";
        } else if (collector == Collector.ZGC) {
            return "fast and slow loads at every site, slow-path times and same-value stores";
        } else if (collector == Collector.SHENANDOAH) {
            return "fast and slow loads at every site, slow-path times, SATB filters and same-value stores";
        }
        return null;
    }

    private static void barrierTime(Lines lines, Profile profile, Totals totals) {
        BarrierTime time = profile.barrierTime();
        if (time != null) {
            lines.add("barrier time (" + time.basis() + "): " + Units.time(time.lowSeconds()) + " to "
                    + Units.time(time.highSeconds()) + " over all threads. " + time.accuracy());
        } else if (!totals.paths().isEmpty()
                && !String.join(" ", profile.notes()).contains("calibrat")) {
            lines.add("barrier time: for an estimate, run `java -jar barrierscope.jar calibrate` once on this machine");
        }
    }

    private static void timings(Lines lines, Profile profile, Totals totals) {
        List<String> items = new ArrayList<>();
        if (totals.tlabRefills() != null) {
            items.add(Units.count(totals.tlabRefills(), "TLAB refill")
                    + percentiles(profile.distribution(Measure.TLAB_REFILL_SECONDS)));
            addPaused(items, profile, "tlab_refill");
        }
        if (totals.outsideTlab() != null) {
            items.add(Units.count(totals.outsideTlab()) + " outside TLAB"
                    + percentiles(profile.distribution(Measure.OUTSIDE_TLAB_SECONDS)));
            addPaused(items, profile, "outside_tlab");
        }
        for (Distribution timed : profile.distributions()) {
            if (timed.measure() == Measure.BARRIER_SLOW_PATH_SECONDS && timed.count() > 0) {
                items.add(timed.label() + percentiles(timed));
                addPaused(items, profile, timed.label());
            }
        }
        lines.add("slow paths (observed; times include " + Units.time(totals.clockSeconds()) + " of clock)", items);
    }

    /** The events that the percentiles leave out. */
    private static void addPaused(List<String> items, Profile profile, @Nullable String event) {
        for (Distribution times : profile.distributions()) {
            Double max = times.at(100);
            if (times.measure() == Measure.PAUSED_EVENT_SECONDS
                    && Objects.equals(times.label(), event)
                    && max != null) {
                items.add(Units.count(times.count()) + " of them timed apart for a pause inside (max " + Units.time(max)
                        + ")");
            }
        }
    }

    /** Such as " (p50 1.20 us, p99 30.0 us, max 1.00 ms)"; empty where nothing was timed. */
    static String percentiles(@Nullable Distribution times) {
        Double median = times == null ? null : times.at(50);
        Double tail = times == null ? null : times.at(99);
        Double max = times == null ? null : times.at(100);
        return median == null || tail == null || max == null
                ? ""
                : " (p50 " + Units.time(median) + ", p99 " + Units.time(tail) + ", max " + Units.time(max) + ")";
    }
}
