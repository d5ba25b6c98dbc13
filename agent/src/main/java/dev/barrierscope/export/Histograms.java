package dev.barrierscope.export;

import dev.barrierscope.model.Measure;
import dev.barrierscope.model.Series;
import dev.barrierscope.model.Snapshot;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/** Shows HdrHistograms as Prometheus histograms. Micrometer's own meters cannot take values that are already bucketed. */
final class Histograms implements MultiCollector {
    /** The label's value for all those that came after a measure's places were taken. */
    private static final String OVERFLOW = "(further)";

    private final Map<Measure, Set<String>> admitted = new EnumMap<>(Measure.class);
    private MetricSnapshots latest = MetricSnapshots.of();

    void update(Snapshot snapshot, Tags common) {
        MetricSnapshots.Builder metrics = MetricSnapshots.builder();
        snapshot.histograms().stream()
                .collect(Collectors.groupingBy(Series::measure))
                .forEach((measure, series) -> {
                    Layout layout = Layout.of(measure, snapshot.profile().jvm().collector());
                    HistogramSnapshot.Builder metric = HistogramSnapshot.builder()
                            .name("barrierscope_" + measure)
                            .help(Metric.help(measure.basis(), measure.help()));
                    series.stream()
                            .collect(Collectors.groupingBy(one -> place(one, layout)))
                            .forEach((label, parts) -> metric.dataPoint(point(
                                    measure,
                                    layout.bounds(),
                                    parts,
                                    measure.labelName() == null ? common : common.and(measure.labelName(), label))));
                    metrics.metricSnapshot(metric.build());
                });
        latest = metrics.build();
    }

    @Override
    public MetricSnapshots collect() {
        return latest;
    }

    /** A label keeps its place for good, so that no count ever moves from one series to another. */
    private String place(Series series, Layout layout) {
        String label = series.label() == null ? "" : series.label();
        Set<String> labels = admitted.computeIfAbsent(series.measure(), measure -> new HashSet<>());
        if (labels.size() < layout.places()) {
            labels.add(label);
        }
        return labels.contains(label) ? label : OVERFLOW;
    }

    private static HistogramDataPointSnapshot point(Measure measure, long[] bounds, List<Series> parts, Tags tags) {
        long[] counts = new long[bounds.length + 1];
        long sum = 0;
        for (Series part : parts) {
            Histogram histogram = part.histogram();
            for (HistogramIterationValue step : histogram.recordedValues()) {
                // The lowest value of the step, so that one which equals a bound is counted under it.
                int at = Arrays.binarySearch(bounds, histogram.lowestEquivalentValue(step.getValueIteratedTo()));
                counts[at < 0 ? -at - 1 : at] += step.getCountAtValueIteratedTo();
            }
            sum += part.sum();
        }
        double[] upperBounds = DoubleStream.concat(
                        Arrays.stream(bounds).mapToDouble(bound -> bound / measure.scale()),
                        DoubleStream.of(Double.POSITIVE_INFINITY))
                .toArray();
        Labels.Builder labels = Labels.builder();
        for (Tag tag : tags) {
            labels.label(tag.getKey(), tag.getValue());
        }
        return HistogramDataPointSnapshot.builder()
                .labels(labels.build())
                .classicHistogramBuckets(ClassicHistogramBuckets.of(upperBounds, counts))
                .sum(sum / measure.scale())
                .build();
    }
}
