package dev.barrierscope.benchmarks;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * One named test of the suite.
 *
 * @param benchmark the JMH benchmark's name, or its start where a dimension chooses the method
 * @param fixed JMH parameters that the test does not vary
 * @param allocates whether it makes garbage, so that pauses matter and it needs time for collections
 */
record Experiment(
        String name,
        String description,
        String benchmark,
        Map<String, String> fixed,
        boolean allocates,
        List<Dimension> dimensions) {

    /** Every combination of the chosen values, each from dimension name to value. */
    List<Map<String, String>> cases(Function<Dimension, List<String>> chosen) {
        List<Map<String, String>> cases = List.of(Map.of());
        for (Dimension dimension : dimensions) {
            List<Map<String, String>> longer = new ArrayList<>();
            for (Map<String, String> start : cases) {
                for (String value : chosen.apply(dimension)) {
                    Map<String, String> next = new LinkedHashMap<>(start);
                    next.put(dimension.name(), value);
                    longer.add(next);
                }
            }
            cases = longer;
        }
        return cases;
    }

    /** G1's paths mean nothing to other collectors, except as the same loops without a barrier. */
    boolean runsOn(Collector collector) {
        return !name.equals("barriers.g1") || collector == Collector.G1 || collector == Collector.EPSILON;
    }
}
