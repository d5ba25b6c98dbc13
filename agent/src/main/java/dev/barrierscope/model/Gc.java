package dev.barrierscope.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The collector's and the JVM's own figures, observed unless they say otherwise; docs/collector.md explains them.
 *
 * @param missingPauses pauses in the totals that the histograms and phases lack
 * @param phaseLoggingSeconds the part of the pauses in which the JVM printed their phases, which is the agent's doing
 * @param survivedBytes what young collections kept in the young generation
 * @param promotedBytes what young collections moved to the old generation
 * @param peakLiveBytes the most that the heap held after a collection
 * @param collectorCpuSeconds of all collector threads, in pauses and beside them
 * @param pauseCpuSeconds the part of that inside pauses
 * @param refinementCpuSeconds the part of that in G1's concurrent refinement threads
 * @param phases sums over all pauses, each followed by its parts
 */
public record Gc(
        @Nullable Long pauses,
        @Nullable Double pauseSeconds,
        @Nullable Long missingPauses,
        @Nullable Double phaseLoggingSeconds,
        @Nullable Double concurrentSeconds,
        @Nullable Long allocationStalls,
        @Nullable Double allocationStallSeconds,
        @Nullable Long allocatedBytes,
        @Nullable Long survivedBytes,
        @Nullable Long promotedBytes,
        @Nullable Long heapUsedBytes,
        @Nullable Long heapCommittedBytes,
        @Nullable Long peakLiveBytes,
        @Nullable Double processCpuSeconds,
        @Nullable Double collectorCpuSeconds,
        @Nullable Double pauseCpuSeconds,
        @Nullable Double refinementCpuSeconds,
        @Nullable Double jitCpuSeconds,
        @Nullable Tlabs tlabs,
        List<Phase> phases,
        List<Pause> slowestPauses,
        List<Moment> timeline) {

    /**
     * A parallel phase has {@code workers} and the spread across them; a serial one has only {@code sum}.
     *
     * @param parent the phase that this one is part of
     * @param work counts of work items, such as "Dirty Cards"
     */
    public record Phase(
            String name,
            @Nullable String parent,
            @Nullable Integer workers,
            @Nullable Double min,
            @Nullable Double avg,
            @Nullable Double max,
            @Nullable Double diff,
            double sum,
            @Nullable List<Work> work) {}

    public record Work(String name, long sum) {}

    /** @param at seconds into the window */
    public record Pause(double at, String name, @Nullable String cause, double seconds, List<Phase> phases) {}

    /**
     * Of the whole JVM, probed or not.
     *
     * @param meanSizeBytes estimated
     */
    public record Tlabs(
            long refills,
            long outsideTlab,
            @Nullable Long wasteBytes,
            @Nullable Long meanSizeBytes) {}

    /** The state {@code seconds} into the window; allocation and pause time are running totals. */
    public record Moment(
            double seconds,
            @Nullable Long allocatedBytes,
            @Nullable Double pauseSeconds,
            long heapUsedBytes,
            long heapCommittedBytes,
            @Nullable Long heapAfterGcBytes,
            @Nullable Long tlabSizeBytes) {}
}
