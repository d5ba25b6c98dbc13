package dev.barrierscope.report;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Distribution;
import dev.barrierscope.model.Gc;
import dev.barrierscope.model.Measure;
import dev.barrierscope.model.Profile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The summary's lines on what the collector did. */
final class CollectorLines {
    private static final int MOST_PAUSE_KINDS = 8;

    private CollectorLines() {}

    static void addTo(Lines lines, Profile profile) {
        Gc gc = profile.gc();
        if (gc == null) {
            return;
        }
        lines.add("GC (observed)", totals(gc, profile.run().seconds()));
        if (profile.jvm().collector() == Collector.G1) {
            imbalance(lines, gc);
            cards(lines, profile, gc);
        }
        if (profile.sites().isEmpty()) {
            details(lines, profile, gc);
        }
    }

    /** What there is room for when no sites are listed. */
    private static void details(Lines lines, Profile profile, Gc gc) {
        List<String> pauses = new ArrayList<>();
        for (Distribution kind : profile.distributions()) {
            if (kind.measure() == Measure.GC_PAUSE_SECONDS && kind.count() > 0 && pauses.size() < MOST_PAUSE_KINDS) {
                pauses.add(Units.count(kind.count()) + " " + kind.label() + ProgramLines.percentiles(kind));
            }
        }
        lines.add("pauses (observed)", pauses);

        List<String> heap = new ArrayList<>();
        addBytes(heap, gc.survivedBytes(), " survived");
        addBytes(heap, gc.promotedBytes(), " promoted");
        addBytes(heap, gc.peakLiveBytes(), " at most after a collection");
        addBytes(heap, gc.heapCommittedBytes(), " committed");
        lines.add("heap (observed)", heap);

        Gc.Tlabs tlabs = gc.tlabs();
        if (tlabs != null) {
            List<String> items = new ArrayList<>(List.of(
                    Units.count(tlabs.refills(), "refill"),
                    "at least " + Units.count(tlabs.outsideTlab()) + " outside"));
            addBytes(items, tlabs.wasteBytes(), " wasted");
            addBytes(items, tlabs.meanSizeBytes(), " mean size (estimated)");
            lines.add("TLABs of the whole JVM (observed)", items);
        }
    }

    private static void addBytes(List<String> items, @Nullable Long bytes, String words) {
        if (bytes != null) {
            items.add(Units.bytes(bytes) + words);
        }
    }

    private static List<String> totals(Gc gc, double window) {
        List<String> items = new ArrayList<>();
        if (gc.pauses() != null) {
            String pauses = Units.count(gc.pauses(), "pause");
            if (gc.pauses() > 0 && gc.pauseSeconds() != null && window > 0) {
                pauses += " took " + Units.time(gc.pauseSeconds()) + " (" + Units.percent(gc.pauseSeconds() / window)
                        + " of the time)";
            }
            items.add(pauses);
        }
        if (!gc.slowestPauses().isEmpty()) {
            items.add("longest " + Units.time(gc.slowestPauses().get(0).seconds()));
        }
        if (gc.missingPauses() != null && gc.missingPauses() > 0) {
            items.add(gc.missingPauses() + " missing from histograms and phases");
        }
        addTime(items, "concurrent ", gc.concurrentSeconds());
        addTime(items, "collector CPU ", gc.collectorCpuSeconds());
        if (gc.allocationStalls() != null && gc.allocationStalls() > 0) {
            addTime(
                    items,
                    Units.count(gc.allocationStalls(), "allocation stall") + " took ",
                    gc.allocationStallSeconds());
        }
        return items;
    }

    private static void addTime(List<String> items, String name, @Nullable Double seconds) {
        if (seconds != null && seconds > 0) {
            items.add(name + Units.time(seconds));
        }
    }

    /** Names the phase in which the slowest worker was furthest behind the average one. */
    private static void imbalance(Lines lines, Gc gc) {
        String worst = null;
        double worstGap = 0;
        for (Gc.Phase phase : gc.phases()) {
            // "GC Worker Total" and its like are sums of other phases, and Termination is the wait that they cause.
            boolean isWork =
                    !phase.name().startsWith("GC Worker") && !phase.name().equals("Termination");
            if (isWork && phase.max() != null && phase.avg() != null && phase.max() - phase.avg() > worstGap) {
                worstGap = phase.max() - phase.avg();
                worst = phase.name() + ", slowest worker " + Units.time(phase.max()) + ", average "
                        + Units.time(phase.avg());
            }
        }
        if (worst != null) {
            lines.add("worker imbalance (observed): most in " + worst + " over all pauses");
        }
    }

    private static void cards(Lines lines, Profile profile, Gc gc) {
        List<String> items = new ArrayList<>();
        for (Gc.Phase phase : gc.phases()) {
            if (phase.name().equals("Log Buffers") || phase.name().equals("Scan Heap Roots")) {
                items.add(phase.name() + " " + Units.time(phase.sum()));
            }
        }
        Long enqueues =
                profile.totals() == null ? null : profile.totals().paths().get(BarrierPath.CARD_ENQUEUE);
        String cause = "";
        if (enqueues != null && profile.totals() != null) {
            long full = profile.totals().paths().getOrDefault(BarrierPath.CARD_BUFFER_FULL, 0L);
            cause = " after " + Units.count(enqueues + full, "card enqueue");
        }
        lines.add("card scanning" + cause + " (observed, all workers)", items);
    }
}
