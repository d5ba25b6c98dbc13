package dev.barrierscope.model;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The contents of profile.json. Times are seconds, and a figure that could not be had is null.
 *
 * @param sites every site that ran, hottest first
 * @param totals absent with {@code count=none}
 * @param timeline running totals of the probes over time
 * @param notes sentences on what is missing from this profile, and why
 */
public record Profile(
        int formatVersion,
        Jvm jvm,
        Run run,
        Classes classes,
        List<Skipped> skipped,
        @Nullable Totals totals,
        @Nullable BarrierTime barrierTime,
        @Nullable Gc gc,
        List<Distribution> distributions,
        List<Moment> timeline,
        List<Stack> stacks,
        List<String> notes,
        List<Site> sites) {

    public static final int FORMAT_VERSION = 1;

    /**
     * @param generational whether the collector runs with generations
     * @param compressedOops whether references take four bytes
     */
    public record Jvm(
            String version,
            String name,
            Collector collector,
            @Nullable Boolean generational,
            @Nullable Boolean compressedOops,
            long maxHeapBytes,
            int processors,
            long pid) {}

    /**
     * @param startMillis when the measured window began, since the epoch
     * @param seconds the window's length
     * @param count the {@code count} option, in lower case, as is {@code paths}
     * @param labels what the user added to every series
     */
    public record Run(long startMillis, double seconds, String count, String paths, Map<String, String> labels) {}

    /** @param limitsPassed the names of the agent's limits that this program has passed */
    public record Classes(long rewritten, long skippedMethods, List<String> limitsPassed) {}

    /** A method that was left as it was; {@code *} stands for a whole class. */
    public record Skipped(@SerializedName("class") String className, String method, String reason) {}

    /** Totals from the window's start until {@code seconds} into it. */
    public record Moment(
            double seconds,
            @Nullable Long referenceLoads,
            @Nullable Long referenceStores,
            long allocations,
            @Nullable Long slowPaths,
            @Nullable Long tlabRefills) {}

    /**
     * @param event {@code tlab_refill}, {@code outside_tlab} or a path's name
     * @param frames {@code Class.method:line}, outermost first
     * @param weight how many events this stack stands for; sampled
     */
    public record Stack(String event, List<String> frames, long weight) {}

    /** The distribution of a measure that has no label. */
    public @Nullable Distribution distribution(Measure measure) {
        for (Distribution distribution : distributions) {
            if (distribution.measure() == measure && distribution.label() == null) {
                return distribution;
            }
        }
        return null;
    }
}
