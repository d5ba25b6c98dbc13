package dev.barrierscope.model;

import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** A histogram as profile.json holds it, in seconds or bytes. An empty one has no percentiles. */
public record Distribution(
        Measure measure, @Nullable String label, Basis basis, long count, double sum, List<Percentile> percentiles) {

    private static final List<Double> PERCENTILES =
            List.of(0.0, 10.0, 25.0, 50.0, 75.0, 90.0, 95.0, 99.0, 99.5, 99.9, 99.99, 99.999, 100.0);

    public record Percentile(double percentile, double value) {}

    public static Distribution of(Series series) {
        Histogram histogram = series.histogram();
        Measure measure = series.measure();
        List<Percentile> percentiles = new ArrayList<>();
        for (double percentile : histogram.getTotalCount() == 0 ? List.<Double>of() : PERCENTILES) {
            percentiles.add(new Percentile(percentile, histogram.getValueAtPercentile(percentile) / measure.scale()));
        }
        return new Distribution(
                measure,
                series.label(),
                measure.basis(),
                histogram.getTotalCount(),
                series.sum() / measure.scale(),
                percentiles);
    }

    /** The value at one of the listed percentiles, such as 50, 99 or 100. */
    public @Nullable Double at(double percentile) {
        for (Percentile listed : percentiles) {
            if (listed.percentile() == percentile) {
                return listed.value();
            }
        }
        return null;
    }
}
