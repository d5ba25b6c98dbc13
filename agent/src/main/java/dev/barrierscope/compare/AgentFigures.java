package dev.barrierscope.compare;

import dev.barrierscope.model.Gc;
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

/** What the agents of one run measured, summed over its JVMs. Times from outside, where there are any, replace these. */
final class AgentFigures {
    private static final String PAUSE_TAG = "gc_pause_nanoseconds";

    private final List<Jvms.Ended> jvms;
    private final Map<Figure, Double> figures = new EnumMap<>(Figure.class);
    private final Histogram pauses = PauseHistograms.empty();

    AgentFigures(List<Jvms.Ended> jvms) throws IOException {
        this.jvms = jvms;
        if (jvms.isEmpty()) {
            return;
        }
        figures.put(Figure.JVMS, (double) jvms.size());
        double window = span(jvms.stream().map(jvm -> jvm.profile().run()).toList());
        figures.put(Figure.WINDOW, window);
        figures.put(Figure.WALL, window);
        sum(Figure.CPU, Gc::processCpuSeconds);
        sum(Figure.PAUSE_TOTAL, Gc::pauseSeconds);
        sum(Figure.PAUSE_CPU, Gc::pauseCpuSeconds);
        sum(Figure.COLLECTOR_CPU, Gc::collectorCpuSeconds);
        estimatePauseCpu();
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
            // The histogram rounds up, so the longest pause comes from the profile.
            combine(Figure.PAUSE_MAX, AgentFigures::longestPause, Math::max);
            double max = figures.computeIfAbsent(Figure.PAUSE_MAX, absent -> pauses.getMaxValue() / 1e9);
            figures.put(Figure.PAUSE_P50, Math.min(max, pauses.getValueAtPercentile(50) / 1e9));
            figures.put(Figure.PAUSE_P99, Math.min(max, pauses.getValueAtPercentile(99) / 1e9));
        }
    }

    Map<Figure, Double> figures() {
        return figures;
    }

    Histogram pauses() {
        return pauses;
    }

    /** Shenandoah has the same threads work in pauses and beside them. Erring low keeps the overhead a lower bound. */
    private void estimatePauseCpu() {
        Double paused = figures.get(Figure.PAUSE_TOTAL);
        Double collector = figures.get(Figure.COLLECTOR_CPU);
        if (!figures.containsKey(Figure.PAUSE_CPU) && paused != null && collector != null) {
            figures.put(Figure.PAUSE_CPU, Math.min(paused, collector));
            figures.put(Figure.PAUSE_CPU_ESTIMATED, Math.min(paused, collector));
        }
    }

    private static double span(List<Profile.Run> runs) {
        long start = runs.stream().mapToLong(Profile.Run::startMillis).min().orElseThrow();
        return runs.stream()
                .mapToDouble(run -> (run.startMillis() - start) / 1e3 + run.seconds())
                .max()
                .orElseThrow();
    }

    private static @Nullable Double longestPause(Gc gc) {
        return gc.slowestPauses().stream()
                .map(Gc.Pause::seconds)
                .max(Double::compare)
                .orElse(null);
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
                if (tag.startsWith(PAUSE_TAG)) {
                    pauses.add(histogram);
                    if (tag.contains("Full")) {
                        figures.merge(Figure.FULL_PAUSES, (double) histogram.getTotalCount(), Double::sum);
                    }
                }
            }
        }
    }
}
