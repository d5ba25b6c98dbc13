package dev.barrierscope.compare;

import dev.barrierscope.model.Gc;
import dev.barrierscope.model.Measure;
import dev.barrierscope.model.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.jspecify.annotations.Nullable;

/** What the agents of one run measured, summed over its JVMs. */
final class AgentFigures {
    private final List<Jvms.Ended> jvms;
    private final Map<Figure, Double> figures = new EnumMap<>(Figure.class);
    private final Histogram pauses = PauseHistograms.empty();

    /** @param jvms at least one */
    AgentFigures(List<Jvms.Ended> jvms) throws IOException {
        this.jvms = jvms;
        figures.put(Figure.JVMS, (double) jvms.size());
        figures.put(
                Figure.WINDOW,
                span(jvms.stream().map(jvm -> jvm.profile().run()).toList()));
        sum(Figure.CPU, Gc::processCpuSeconds);
        sum(Figure.PAUSE_TOTAL, Gc::pauseSeconds);
        sum(Figure.PAUSE_CPU, Gc::pauseCpuSeconds);
        sum(Figure.COLLECTOR_CPU, Gc::collectorCpuSeconds);
        sum(Figure.JIT_CPU, Gc::jitCpuSeconds);
        sum(Figure.STALLS, Gc::allocationStalls);
        sum(Figure.STALL_TIME, Gc::allocationStallSeconds);
        sum(Figure.ALLOCATED, Gc::allocatedBytes);
        sum(Figure.PROMOTED, Gc::promotedBytes);
        // Without a collection, all that is known is that no more is live than is used.
        combine(Figure.LIVE, gc -> gc.peakLiveBytes() != null ? gc.peakLiveBytes() : gc.heapUsedBytes(), Math::max);
        for (Jvms.Ended jvm : jvms) {
            addPauses(jvm.folder().resolve("histograms.hlog"));
        }
        if (pauses.getTotalCount() > 0) {
            Map.of(Figure.PAUSE_P50, 50.0, Figure.PAUSE_P99, 99.0, Figure.PAUSE_MAX, 100.0)
                    .forEach(
                            (figure, percentile) -> figures.put(figure, pauses.getValueAtPercentile(percentile) / 1e9));
        }
    }

    Map<Figure, Double> figures() {
        return figures;
    }

    Histogram pauses() {
        return pauses;
    }

    private static double span(List<Profile.Run> runs) {
        long start = runs.stream().mapToLong(Profile.Run::startMillis).min().orElseThrow();
        return runs.stream()
                .mapToDouble(run -> (run.startMillis() - start) / 1e3 + run.seconds())
                .max()
                .orElseThrow();
    }

    private void sum(Figure figure, Function<Gc, @Nullable Number> part) {
        combine(figure, part, Double::sum);
    }

    /** The figure is absent if the main JVM lacks it. */
    private void combine(Figure figure, Function<Gc, @Nullable Number> part, DoubleBinaryOperator operator) {
        for (Jvms.Ended jvm : jvms) {
            Gc gc = jvm.profile().gc();
            Number value = gc == null ? null : part.apply(gc);
            if (value != null) {
                figures.merge(figure, value.doubleValue(), operator::applyAsDouble);
            } else if (!figures.containsKey(figure)) {
                return;
            }
        }
    }

    private void addPauses(Path log) throws IOException {
        if (!Files.exists(log)) {
            return;
        }
        try (HistogramLogReader reader = new HistogramLogReader(log.toFile())) {
            while (reader.nextIntervalHistogram() instanceof Histogram histogram) {
                String tag = String.valueOf(histogram.getTag());
                if (tag.contains(Measure.GC_PAUSE_SECONDS.toString())) {
                    pauses.add(histogram);
                    if (tag.contains("Full")) {
                        figures.merge(Figure.FULL_PAUSES, (double) histogram.getTotalCount(), Double::sum);
                    }
                }
            }
        }
    }
}
