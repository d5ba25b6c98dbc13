package dev.barrierscope.rewrite;

import dev.barrierscope.options.CountLevel;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which probes to insert.
 *
 * @param arrayShapes by the first letter of the element's descriptor, with {@code L} for all references
 */
public record ProbePlan(
        CountLevel level,
        Observe observe,
        SampleStores stores,
        SampleLoads loads,
        Map<Character, Integer> arrayShapes) {

    /** The next plan to try for a method that this one makes too large, or null. */
    @Nullable
    ProbePlan lighter() {
        return observe == Observe.NOTHING && stores == SampleStores.NONE && loads == SampleLoads.NONE
                ? null
                : new ProbePlan(level, Observe.NOTHING, SampleStores.NONE, SampleLoads.NONE, arrayShapes);
    }

    /** Around which stores the thread's queues are watched. */
    public enum Observe {
        NOTHING,
        /** Where atomic updates and bulk copies bypass the queue. */
        PLAIN_STORES,
        EVERY_STORE
    }

    public enum SampleStores {
        NONE,
        BEFORE,
        BEFORE_AND_AFTER
    }

    public enum SampleLoads {
        NONE,
        /** Only from arrays that the JIT cannot remove, so that nothing escapes. */
        LONG_ARRAYS,
        ALL
    }
}
