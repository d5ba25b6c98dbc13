package dev.barrierscope.model;

import dev.barrierscope.model.Comparison.Interval;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One contestant at one heap size. Its figures are observed in runs without probes, and are absent unless its status is
 * {@code ok}.
 *
 * @param name unique in its comparison, such as {@code G1}, or {@code G1 512m} where there are several heap sizes
 * @param contestant the name without the heap size, shared by the points of one curve over heap sizes
 * @param flags what to add to the command to get this result, without the values of {@code -D} properties
 * @param failure why the status is not {@code ok}
 * @param log the failed run's output, relative to the comparison's folder
 * @param pauseSeconds the total of a run's pauses
 * @param pauseP50Seconds the mean of each run's median pause, and so for p99 and max; absent if no run paused
 * @param wallSecondsPerOperation with {@code cpuSecondsPerOperation}, present if the comparison has {@code work}
 * @param scores by name
 * @param pauses the pauses of all counted runs together
 * @param causes sentences on further causes of overhead that the data shows
 * @param runs every timed run, in order
 */
public record ComparisonResult(
        String name,
        String contestant,
        Collector collector,
        @Nullable Long heapBytes,
        @Nullable String jvmVersion,
        List<String> flags,
        Status status,
        @Nullable String failure,
        @Nullable String log,
        @Nullable Interval wallSeconds,
        @Nullable Interval cpuSeconds,
        @Nullable Interval peakResidentBytes,
        @Nullable Interval pauseSeconds,
        @Nullable Interval pauseP50Seconds,
        @Nullable Interval pauseP99Seconds,
        @Nullable Interval pauseMaxSeconds,
        @Nullable Interval allocationStalls,
        @Nullable Interval allocationStallSeconds,
        @Nullable Interval allocationBytesPerSecond,
        @Nullable Interval wallSecondsPerOperation,
        @Nullable Interval cpuSecondsPerOperation,
        @Nullable Map<String, Interval> scores,
        @Nullable Lbo lbo,
        @Nullable Split split,
        @Nullable Distribution pauses,
        @Nullable Explanation explanation,
        List<String> causes,
        List<Run> runs) {

    public enum Status {
        OK,
        FAILED,
        OUT_OF_MEMORY,
        TIMEOUT,
        /** The JVM does not offer the collector, or the comparison stopped before its first run. */
        UNAVAILABLE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * Lower-bound overhead: total cost over the least cost outside pauses of any result, so 1.11 is 11% or more. The
     * intervals are those of the totals, over the same baseline.
     */
    public record Lbo(
            double wall,
            @Nullable Double cpu,
            Interval wallInterval,
            @Nullable Interval cpuInterval) {}

    /**
     * The CPU time beyond the baseline of {@link Lbo#cpu}, by cause. The four parts add up to {@code overheadSeconds}.
     * All but the pauses are differences from the baseline's result, so they can be negative.
     *
     * @param baseline the name of the result with the least CPU time outside pauses
     * @param baselineSeconds that time; a part divided by it is that part's share of the overhead ratio
     * @param applicationSeconds the rest, spent in the application's threads
     * @param barrierTime this result's whole estimated barrier time; absent without a calibration
     * @param unexplainedShare the part of the overhead, from 0 to 1, that is in {@code applicationSeconds} and that the
     *     estimated barrier time beyond the baseline's does not cover
     */
    public record Split(
            String baseline,
            double baselineSeconds,
            double overheadSeconds,
            double pauseSeconds,
            double concurrentSeconds,
            double jitSeconds,
            double applicationSeconds,
            @Nullable BarrierTime barrierTime,
            @Nullable Double unexplainedShare) {}

    /**
     * What one further run with {@code paths=sampled} counted. Each contestant has one such run, at its smallest heap.
     *
     * @param profile the run's whole profile.json, relative to the comparison's folder
     * @param totalWeight the sum of {@link Site#weight} over all the run's sites, which turns a weight into a share
     * @param sites hottest first: this run's hottest, and those that are hottest under any other contestant; {@link
     *     Site#key} matches them across results
     */
    public record Explanation(String profile, @Nullable Totals totals, long totalWeight, List<Site> sites) {}

    /**
     * @param round from 1
     * @param otherCpuSeconds what other processes used meanwhile
     * @param stealSeconds what the hypervisor withheld meanwhile
     * @param disturbed whether those two were large enough to matter
     * @param counted false if the run failed, or was disturbed and then repeated
     */
    public record Run(
            int round,
            Status status,
            @Nullable Double wallSeconds,
            @Nullable Double cpuSeconds,
            @Nullable Double otherCpuSeconds,
            @Nullable Double stealSeconds,
            boolean disturbed,
            boolean counted) {}
}
