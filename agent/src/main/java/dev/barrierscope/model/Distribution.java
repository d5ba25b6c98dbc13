package dev.barrierscope.model;

import java.util.List;
import java.util.stream.Stream;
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
        Stream<Double> percentiles = histogram.getTotalCount() == 0 ? Stream.empty() : PERCENTILES.stream();
        return new Distribution(
                measure,
                series.label(),
                measure.basis(),
                histogram.getTotalCount(),
                series.sum() / measure.scale(),
                percentiles
                        .map(p -> new Percentile(p, histogram.getValueAtPercentile(p) / measure.scale()))
                        .toList());
    }

    /** The value at one of the listed percentiles, such as 50, 99 or 100. */
    public @Nullable Double at(double percentile) {
        return percentiles.stream()
                .filter(p -> p.percentile() == percentile)
                .map(Percentile::value)
                .findFirst()
                .orElse(null);
    }
}
