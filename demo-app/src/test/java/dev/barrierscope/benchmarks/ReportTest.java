package dev.barrierscope.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportTest {
    @Test
    void pausesOfEveryCollectorCountOnlyInsideTheMeasuredTime() {
        Pauses pauses = Pauses.between(
                1000,
                2000,
                List.of(
                        "[900ms] GC(0) Pause Full (System.gc()) 9M->1M(64M) 50.000ms",
                        "[1100ms] GC(1) Pause Young (Normal) (G1 Evacuation Pause) 9M->1M(64M) 4,000ms",
                        "[1100ms] GC(1)   Evacuate Collection Set: 3.9ms",
                        "[1200ms] GC(2) Y: Pause Mark Start (Major) 1.000ms",
                        "[1300ms] GC(3) Pause Init Mark (unload classes) 2.000ms",
                        "[1400ms] GC(3) Concurrent marking 30.000ms",
                        "[2100ms] GC(4) Pause Remark 9M->9M(64M) 60.000ms"));

        assertThat(pauses.count()).isEqualTo(3);
        assertThat(pauses.seconds()).isCloseTo(0.007, within(1e-12));
        assertThat(pauses.plus(Pauses.between(0, 1000, List.of())).maxSeconds()).isEqualTo(0.004);
    }

    @Test
    void collectorsStandSideBySideWithTheirDifferenceFromNone() {
        Map<String, String> none = Map.of("type", "none");
        Map<String, String> object = Map.of("type", "Object");
        Map<String, Double> counters = Map.of("cycles", 7.5, "instructions", 12.0);
        Experiment test = new Experiment(
                "writes", "Writes.", "", Map.of(), false, List.of(Dimension.of("type", Dimension.Kind.METHOD, "none")));

        String text = TextReport.of(
                test,
                List.of(
                        new Cell(none, "g1", "ok", null, 1.0, 0.1, null, null, null),
                        Cell.marked(none, Collector.ZGC, "unavailable", null),
                        new Cell(object, "g1", "ok", null, 2.5, 0.25, null, counters, null),
                        Cell.marked(object, Collector.ZGC, "unavailable", null)));

        assertThat(text).isEqualTo("""
                writes: Writes.
                  type     g1 ns/op              zgc ns/op       g1 counters   zgc counters
                  none     1.00 ± 0.10           (unavailable)   -             -
                  Object   2.50 ± 0.25 (+1.50)   (unavailable)   7.5/12/-      -
                """);
    }
}
