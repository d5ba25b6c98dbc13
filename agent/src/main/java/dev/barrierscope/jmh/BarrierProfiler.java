package dev.barrierscope.jmh;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.ExternalProfiler;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.TextResult;
import org.openjdk.jmh.runner.IterationType;

/**
 * Shows reference accesses, allocations, barrier paths and TLAB refills per operation: {@code -prof
 * dev.barrierscope.jmh.BarrierProfiler[:option=value;...]}. JMH makes one instance in its own JVM, which adds the agent
 * to each fork, and one in the fork, which reads it.
 */
public final class BarrierProfiler implements ExternalProfiler, InternalProfiler {
    private final String options;
    private int measuredIterations;
    private long operations;

    /** Takes the agent's options, separated by semicolons or commas. */
    public BarrierProfiler(String options) throws ProfilerException {
        this.options = options.replace(';', ',');
        try {
            Hidden.call("ForkOptions", "check", this.options);
        } catch (IllegalArgumentException wrong) {
            throw new ProfilerException("BarrierProfiler: " + wrong.getMessage());
        }
    }

    @Override
    public String getDescription() {
        return "GC barriers, allocations and TLAB refills per operation, by Barrierscope";
    }

    @Override
    public Collection<String> addJVMOptions(BenchmarkParams params) {
        String values = params.getParamsKeys().stream()
                .map(key -> key + "=" + params.getParam(key))
                .collect(Collectors.joining(" "));
        try {
            return List.of("-javaagent:" + ForkAgent.jar() + "="
                    + Hidden.call("ForkOptions", "forFork", options, params.getBenchmark(), values));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void beforeIteration(BenchmarkParams params, IterationParams iteration) {
        ForkAgent.count(false);
        if (iteration.getType() == IterationType.MEASUREMENT && measuredIterations == 0) {
            Hidden.call("Gate", "startWindowAtNextLoop");
        }
    }

    @Override
    public Collection<? extends Result<?>> afterIteration(
            BenchmarkParams params, IterationParams iteration, IterationResult result) {
        if (iteration.getType() != IterationType.MEASUREMENT) {
            return List.of();
        }
        operations += result.getMetadata().getMeasuredOps();
        if (++measuredIterations < iteration.getCount() || operations == 0) {
            return List.of();
        }
        List<Result<?>> results = new ArrayList<>();
        BiConsumer<String, Map.Entry<Double, String>> figures =
                (name, figure) -> results.add(new Figure(name, figure.getKey(), figure.getValue()));
        String text = (String) Hidden.call("ForkReport", "make", operations, figures);
        results.add(new TextResult(text, "barrier"));
        return results;
    }

    @Override
    public Collection<String> addJVMInvokeOptions(BenchmarkParams params) {
        return List.of();
    }

    @Override
    public void beforeTrial(BenchmarkParams params) {}

    @Override
    public Collection<? extends Result<?>> afterTrial(BenchmarkResult result, long pid, File out, File err) {
        return List.of();
    }

    @Override
    public boolean allowPrintOut() {
        return true;
    }

    @Override
    public boolean allowPrintErr() {
        return true;
    }
}
