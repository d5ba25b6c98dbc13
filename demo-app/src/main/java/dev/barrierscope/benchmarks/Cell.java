package dev.barrierscope.benchmarks;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of one case on one collector, as the JSON file holds it.
 *
 * @param status {@code ok}, {@code failed}, {@code out_of_memory}, {@code unavailable} or {@code not_applicable}
 * @param score nanoseconds for an operation on one thread
 * @param error half the width of JMH's 99.9% confidence interval
 * @param counters cycles, instructions and branches for an operation, where perf has them
 * @param explain the figures of the profiled fork, under the profiler's names
 */
record Cell(
        Map<String, String> parameters,
        String collector,
        String status,
        @Nullable String reason,
        @Nullable Double score,
        @Nullable Double error,
        @Nullable Pauses pauses,
        @Nullable Map<String, Double> counters,
        @Nullable Map<String, Double> explain) {

    static Cell marked(Map<String, String> parameters, Collector collector, String status, @Nullable String reason) {
        return new Cell(parameters, collector.toString(), status, reason, null, null, null, null, null);
    }

    Cell explained(@Nullable Map<String, Double> figures, @Nullable String failure) {
        return new Cell(parameters, collector, status, failure, score, error, pauses, counters, figures);
    }
}
