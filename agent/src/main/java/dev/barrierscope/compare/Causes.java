package dev.barrierscope.compare;

import dev.barrierscope.model.Profile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Causes of overhead, besides barriers, that the timed runs show. */
final class Causes {
    private static final double MORE_ALLOCATION = 0.05;
    private static final double HEAVY_PROMOTION = 0.1;
    private static final double TIGHT_HEAP = 0.8;
    private static final double NOTABLE_STALLS = 0.001;

    /** So much is promoted merely because a program and the agent start. */
    private static final long START_UP_BYTES = 16 * HeapSizes.MIB;

    private Causes() {}

    static List<String> of(Standing standing, List<Standing> all, Workload workload) {
        List<String> causes = new ArrayList<>();
        Double allocated = standing.mean(workload.cost(Figure.ALLOCATED));
        Double narrow = all.stream()
                .filter(other -> hasCompressedOops(other, true))
                .findFirst()
                .map(other -> other.mean(workload.cost(Figure.ALLOCATED)))
                .orElse(null);
        if (hasCompressedOops(standing, false)
                && !workload.unknown()
                && share(allocated, narrow) > 1 + MORE_ALLOCATION) {
            causes.add("Without compressed oops its objects are larger: it allocates "
                    + Text.percent(share(allocated, narrow) - 1) + " more bytes for the same work.");
        }
        Double promotedBytes = standing.mean(workload.cost(Figure.PROMOTED));
        double promoted = share(promotedBytes, allocated);
        if (promoted > HEAVY_PROMOTION && promotedBytes != null && promotedBytes > START_UP_BYTES) {
            causes.add("Promotion is heavy: " + Text.percent(promoted)
                    + " of what the program allocates is copied to the old generation.");
        }
        Double stalled = standing.mean(run -> run.get(Figure.STALL_TIME));
        boolean stalls = share(stalled, standing.mean(Trial::windowSeconds)) > NOTABLE_STALLS;
        if (stalled != null && stalls) {
            causes.add("Its threads wait " + Text.time(stalled) + " a run for memory, outside pauses; a larger heap"
                    + " shortens such stalls.");
        }
        Double full = standing.mean(run -> run.orZero(Figure.FULL_PAUSES));
        if (full != null && full > 0) {
            causes.add("Full collections, which stop the program for the whole heap: " + Text.number(full) + " a run.");
        }
        Long heap = standing.contestant().heapBytes();
        double filled = share(standing.mean(run -> run.get(Figure.LIVE)), heap == null ? null : (double) heap);
        if (filled > TIGHT_HEAP
                && standing.interval(Figure.PAUSE_MAX) != null
                && (stalls || (full != null && full > 0))) {
            causes.add("The heap is tight: it is up to " + Text.percent(filled) + " full after a collection.");
        }
        return causes;
    }

    private static boolean hasCompressedOops(Standing standing, boolean expected) {
        Profile.Jvm jvm = standing.jvm();
        return jvm != null && Boolean.valueOf(expected).equals(jvm.compressedOops());
    }

    private static double share(@Nullable Double part, @Nullable Double whole) {
        return part == null || whole == null || whole == 0 ? 0 : part / whole;
    }
}
