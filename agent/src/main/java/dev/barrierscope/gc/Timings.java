package dev.barrierscope.gc;

import dev.barrierscope.model.Measure;
import dev.barrierscope.model.Series;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** The histograms of one measure, by label. They start small and grow with the largest value. */
final class Timings {
    /** The log has microseconds at best. */
    private static final long FINEST_NANOS = 128;

    private final Measure measure;
    private final Map<String, Timing> byLabel = new LinkedHashMap<>();

    private static final class Timing {
        final Histogram histogram = new Histogram(FINEST_NANOS, 2 * FINEST_NANOS, 2);
        long sum;

        Timing() {
            histogram.setAutoResize(true);
        }
    }

    Timings(Measure measure) {
        this.measure = measure;
    }

    void record(String label, long nanos) {
        Timing timing = byLabel.get(label);
        if (timing == null) {
            timing = new Timing();
            byLabel.put(label, timing);
        }
        timing.histogram.recordValue(nanos);
        timing.sum += nanos;
    }

    /** Copies, which later records leave alone. */
    List<Series> series() {
        List<Series> series = new ArrayList<>();
        for (Map.Entry<String, Timing> entry : byLabel.entrySet()) {
            String label = measure.labelName() == null ? null : entry.getKey();
            series.add(new Series(measure, label, entry.getValue().histogram.copy(), entry.getValue().sum));
        }
        return series;
    }
}
