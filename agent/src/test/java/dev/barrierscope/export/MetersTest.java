package dev.barrierscope.export;

import static dev.barrierscope.export.Snapshots.series;
import static dev.barrierscope.export.Snapshots.site;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Measure;
import dev.barrierscope.model.Series;
import dev.barrierscope.model.Snapshot;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MetersTest {
    private final Meters meters = Meters.create();

    @Test
    void bucketsAreCumulativeAndTakeInTheirBoundAndTheSumIsExact() throws IOException {
        String text = scrape(Snapshots.of(
                "",
                series(Measure.ALLOCATION_SIZE_BYTES, null, 16, 24, 4_096, 5_001, 1L << 30),
                series(Measure.GC_PAUSE_SECONDS, "Pause Full", 1_500_001, 30_000_000)));

        assertThat(text.lines())
                .contains(
                        "# TYPE barrierscope_allocation_size_bytes histogram",
                        "barrierscope_allocation_size_bytes_bucket{collector=\"g1\",le=\"16.0\"} 1",
                        "barrierscope_allocation_size_bytes_bucket{collector=\"g1\",le=\"2048.0\"} 2",
                        "barrierscope_allocation_size_bytes_bucket{collector=\"g1\",le=\"4096.0\"} 3",
                        "barrierscope_allocation_size_bytes_bucket{collector=\"g1\",le=\"8192.0\"} 4",
                        "barrierscope_allocation_size_bytes_bucket{collector=\"g1\",le=\"+Inf\"} 5",
                        "barrierscope_gc_pause_seconds_bucket{collector=\"g1\",name=\"Pause Full\",le=\"0.001\"} 0",
                        "barrierscope_gc_pause_seconds_bucket{collector=\"g1\",name=\"Pause Full\",le=\"0.002\"} 1",
                        "barrierscope_gc_pause_seconds_count{collector=\"g1\",name=\"Pause Full\"} 2",
                        "barrierscope_gc_pause_seconds_sum{collector=\"g1\",name=\"Pause Full\"} 0.031500001");
    }

    @Test
    void aFigureThatTheProfileLacksIsAbsent() throws IOException {
        assertThat(scrape(Snapshots.of("gc: {pauses: 0, heapUsedBytes: 7}")))
                .contains("barrierscope_gc_pauses_total{collector=\"g1\"} 0.0", "barrierscope_heap_used_bytes{")
                .doesNotContain("cpu", "tlab", "accesses");
        assertThat(scrape(Snapshots.of("gc: {pauses: 0}"))).doesNotContain("heap_used");
    }

    @Test
    void sitesOfOneLineStayApartAndLeaveWithTheSet() throws IOException {
        String both = scrape(Snapshots.of("sites: [" + site("A", 0, 5, "") + "," + site("A", 1, 7, "") + "]"));
        String one = scrape(Snapshots.of("sites: [" + site("A", 1, 9, "") + "]"));

        assertThat(values(both, "site=\"A.put:41\"")).containsExactly(5.0, 7.0);
        assertThat(values(one, "site=\"A.put:41\"")).containsExactly(9.0);
    }

    @Test
    void anEstimateThatIsRevisedDownwardsHoldsItsCounterStill() throws IOException {
        scrape(Snapshots.of("gc: {jitCpuSeconds: 2, collectorCpuSeconds: 3}"));
        String text = scrape(Snapshots.of("gc: {jitCpuSeconds: 1.9, collectorCpuSeconds: 4}"));

        assertThat(values(text, "jit_cpu_")).containsExactly(2.0);
        assertThat(values(text, "gc_cpu_")).containsExactly(4.0);
    }

    @Test
    void namesStayTextAndTheUsersLabelsAreOnEverySeries() throws IOException {
        String text = scrape(Snapshots.of(
                "run: {count: all, paths: off, labels: {team: 'Zoë'}}, sites: [" + site("a\"b\nc\\名", 0, 1, "") + "]",
                series(Measure.GC_PAUSE_SECONDS, "x\"\n", 1)));

        assertThat(text).contains("site=\"a\\\"b\\nc\\\\名.put:41\"", "name=\"x\\\"\\n\"");
        assertThat(samples(text)).allMatch(line -> line.contains("collector=\"g1\"") && line.contains("team=\"Zoë\""));
    }

    @Test
    void theApplicationsPrometheusSettingsAddNoSeries() throws IOException {
        String key = "io.prometheus.exporter.include_created_timestamps";
        System.setProperty(key, "true");
        try {
            Meters configured = Meters.create();
            configured.update(Snapshots.of("gc: {pauses: 1}"));
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            configured.write(out, true);
            assertThat(out.toString(UTF_8)).contains("gc_pauses_total").doesNotContain("_created");
        } finally {
            System.clearProperty(key);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"G1", "ZGC", "SHENANDOAH"})
    void theFullestScrapeHasUnderAThousandSeriesAndLosesNoPause(Collector collector) throws IOException {
        String text = scrape(fullest(collector));

        assertThat(samples(text).count()).isLessThan(1_000);
        assertThat(values(text, "gc_pause_seconds_count").mapToDouble(n -> n).sum())
                .isEqualTo(100);
        assertThat(text).contains("name=\"(further)\"");
    }

    @Test
    void everyMetricIsExportedAndDocumented() throws IOException {
        String text = scrape(fullest(Collector.G1));
        String manual = Files.readString(Path.of("../docs/metrics.md"));

        Stream.concat(
                        Stream.of(Metric.values()).map(Metric::toString),
                        Stream.of(Measure.values()).map(m -> "barrierscope_" + m))
                .forEach(name -> {
                    assertThat(text).contains("# HELP " + name + " ");
                    assertThat(manual).contains("`" + name + "`");
                });
    }

    /** With count=all, paths=sampled, too many sites, and too many names wherever the collector chooses them. */
    private static Snapshot fullest(Collector collector) {
        StringJoiner accesses = new StringJoiner(",");
        for (String op : "getfield putfield getstatic putstatic arrayload arraystore".split(" ", -1)) {
            for (String type : "reference boolean byte char short int long float double".split(" ", -1)) {
                accesses.add("{op: " + op + ", type: " + type + "}");
            }
        }
        Stream.of("handleload", "handlestore", "arraycopy")
                .forEach(op -> accesses.add("{type: reference, op: " + op + "}"));
        String numbers = "{satb_inactive: 1, satb_null: 1, satb_enqueue: 1, satb_buffer_full: 1, card_same_region: 1,"
                + " card_null: 1, card_young: 1, card_dirty: 1, card_enqueue: 1, card_buffer_full: 1}";
        String paths =
                ", paths: " + numbers + ", pathError: " + numbers + ", pathBasis: " + numbers.replace("1", "sampled");
        List<Series> histograms = new ArrayList<>();
        for (Measure measure : Measure.values()) {
            int labels = switch (measure) {
                case GC_PAUSE_SECONDS, GC_PHASE_SECONDS, GC_CONCURRENT_SECONDS -> 100;
                case PAUSED_EVENT_SECONDS -> 4;
                case BARRIER_SLOW_PATH_SECONDS -> 2;
                default -> 1;
            };
            for (int i = 0; i < labels; i++) {
                histograms.add(series(measure, measure.labelName() == null ? null : "label " + i, 1_000));
            }
        }
        String fields = """
                jvm: {version: '25', collector: %s}, classes: {limitsPassed: [sites, threads]},
                totals: {accesses: [%s], allocations: {new: 1, newarray: 1, clone: 1}, tlabRefills: 1, outsideTlab: 1,
                  unprobedAllocationShare: 0.1, oldToYoung: 1, sameValue: 1 %s},
                gc: {pauses: 1, pauseSeconds: 1, missingPauses: 1, concurrentSeconds: 1, allocationStalls: 1,
                  allocationStallSeconds: 1, allocatedBytes: 1, survivedBytes: 1, promotedBytes: 1, heapUsedBytes: 1,
                  heapCommittedBytes: 1, peakLiveBytes: 1, processCpuSeconds: 1, collectorCpuSeconds: 1,
                  pauseCpuSeconds: 1, refinementCpuSeconds: 1, jitCpuSeconds: 1, tlabs: {wasteBytes: 1, meanSizeBytes: 1}},
                """.formatted(collector, accesses, paths);
        String allocation = site("com.acme.Entry", 0, 1, ", bytes: 1, tlabRefills: 1, outsideTlab: 1");
        return Snapshots.of(
                fields + Snapshots.sites(100, paths).replace("sites: [", "sites: [" + allocation + ","),
                histograms.toArray(Series[]::new));
    }

    private String scrape(Snapshot snapshot) throws IOException {
        meters.update(snapshot);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        meters.write(out, false);
        return out.toString(UTF_8);
    }

    private static Stream<String> samples(String text) {
        return text.lines().filter(line -> !line.startsWith("#"));
    }

    private static Stream<Double> values(String text, String part) {
        return samples(text)
                .filter(line -> line.contains(part))
                .map(line -> Double.valueOf(line.substring(line.lastIndexOf(' '))));
    }
}
