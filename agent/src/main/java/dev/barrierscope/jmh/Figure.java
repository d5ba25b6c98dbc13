package dev.barrierscope.jmh;

import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.Aggregator;
import org.openjdk.jmh.results.ScalarResult;

/** A figure of a whole fork, reported with its last iteration. JMH must not count the others as zeros. */
final class Figure extends ScalarResult {
    private static final long serialVersionUID = 1;

    Figure(String name, double value, String unit) {
        super("barrier." + name, value, unit, name.endsWith(".max") ? AggregationPolicy.MAX : AggregationPolicy.AVG);
    }

    /** An iteration has one of each figure, which has to stay a {@code Figure}. */
    @Override
    protected Aggregator<ScalarResult> getThreadAggregator() {
        return results -> results.iterator().next();
    }

    @Override
    protected @Nullable ScalarResult getZeroResult() {
        return null;
    }
}
