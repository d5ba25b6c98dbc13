package dev.barrierscope.gc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Gc;
import dev.barrierscope.model.Measure;
import dev.barrierscope.model.Series;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LogParserTest {
    private static final String G1 = """
            [100ns] GC(6) TLAB totals: thrds: 1  refills: 82 max: 82 slow allocs: 1 max 1 waste:  0.1% gc: 8B max: 8B slow: 400B max: 400B
            [100ns] GC(6) Young PLAB allocation: allocated: 900B, wasted: 4B, unused: 96B, used: 800B, undo waste: 0B,
            [100ns] GC(6) Old other allocation: region end waste: 0B, regions filled: 5, direct allocated: 64B, failure used: 0B
            [100ns] GC(6)     Root Region Scan Waiting: 0.30ms
            [100ns] GC(6)   Pre Evacuate Collection Set: 0.17ms
            [100ns] GC(6)   Evacuate Collection Set: 8.05ms
            [100ns] GC(6)     Eager Reclaim (ms):            skipped
            [100ns] GC(6)     Scan Heap Roots (ms):          Min:  1.5, Avg:  2.0, Max:  2.5, Diff:  1.0, Sum:  4.0, Workers: 2
            [100ns] GC(6)       Scanned Cards:                 Min: 769, Avg: 782.0, Max: 795, Diff: 26, Sum: 1564, Workers: 2
            [100ns] GC(6)   Other: 0.19ms
            [9438100ns] GC(6) Pause Young (Normal) (G1 Evacuation Pause) (Evacuation Failure) 68M->27M(80M) 9.438ms
            """;

    private static final String ZGC = """
            [1ns] GC(0) Major Collection (System.gc())
            [1ns] GC(1) Minor Collection (Allocation Rate)
            [1ns] GC(0) Y: Pause Mark Start (Major) 0.049ms
            [1ns] GC(1) y: Pause Mark Start 0.020ms
            [1ns] GC(0) O: Concurrent Mark 400.000ms
            [1ns] Allocation Stall (Pause (x) 9ms) 21.866ms
            [1ns] GC(1) y: Relocation Stall (ZWorkerYoung#0) 1.881ms
            [1ns] GC(1) y:      Live:         -                 4M (5%)            4M (5%)            3M (4%)
            [1ns] GC(1) y:  Promoted:         -                  -                 0M (0%)            1M (1%)
            [1ns] GC(0) O:      Live:         -                 9M (5%)            9M (5%)            9M (4%)
            [1ns] GC(1) y: Young Generation 42M(52%)->33M(40%) 0.023s
            [1ns] GC(1) Minor Collection (Allocation Rate) 42M(52%)->32M(40%) 0.023s
            """;

    private static final String SHENANDOAH = """
            [1ns] Trigger: Free (6912K) is below minimum threshold (8191K)
            [1ns] GC(0) Pause Init Mark (unload classes) 0.038ms
            [1ns] GC(0) Concurrent cleanup (unload classes) 70M->60M(80M) 0.018ms
            [1ns] GC(0) Concurrent Init Update Refs (unload classes) 2.412ms
            [1ns] GC(0) Pause Final Update Refs 0.019ms
            [1ns] GC(0) Concurrent cleanup (unload classes) 66M->20M(80M) 0.018ms
            [1ns] GC(1) Pause Final Mark 0.010ms
            [1ns] GC(1) Concurrent cleanup 70M->22M(80M) 0.018ms
            [1ns] GC(1) Concurrent Final Roots 0.031ms
            [1ns] Concurrent uncommit 53248K (20480K) 57.318ms
            """;

    private static final String CYCLE_REPORT = """
            [1ns] Concurrent Mark Roots               391 us, parallelism: 0.90x
            [1ns]   CMR: Thread Roots                 180 us, workers (us): 180,
            [1ns] Pause Final Mark (G)                885 us
            [1ns] Pause Final Mark (N)                845 us
            [1ns]   Finish Mark                       824 us
            [1ns] Failed to allocate TLAB, 32768B
            [1ns]   Degen Update Roots               6308 us, parallelism: 0.46x
            [1ns]     DU: <total>                    2931 us
            [1ns] Pause Full GC (N)                  9000 us
            [1ns]   Mark                             4000 us
            [1ns] Pacing                            28185 us
            [1ns]
            [1ns] Allocation pacing accrued:
            [1ns]      17 of    18 ms ( 93.7%): Pause 9ms
            [1ns]       0 of    18 ms (  0.2%): idle
            [1ns]      11 of    18 ms ( 58,7%): Thread-1
            [1ns]      28 of    18 ms (152.4%): <total>
            [1ns]       2 of    18 ms ( 11.7%): <average total>
            """;

    private static final String SERIAL = """
            [1000000ns] GC(1) DefNew: 21888K(24576K)->2000K(24576K) Eden: 21888K(21888K)->0K(21888K) From: 0K(2688K)->2000K(2688K)
            [1000000ns] GC(1) Tenured: 100K(54656K)->400K(54656K)
            [1000000ns] GC(1) Pause Young (Allocation Failure) 21M->2M(77M) 0.900ms
            [3000000ns] GC(2) Reference Processing 0.161ms
            [4000000ns] GC(2) Phase 1: Mark live objects 2.000ms
            [6000000ns] GC(2) Phase 2: Compute new object addresses 1.900ms
            [6100000ns] GC(2) Pause Full (System.gc()) 2M->1M(77M) 4.200ms
            """;

    private LogFacts facts;
    private Tally tally;

    @Test
    void readsG1sTimer() {
        read(Collector.G1, G1 + G1.replace("GC(6)", "GC(7)"));

        assertThat(tally.phases())
                .containsExactly(
                        serial("Root Region Scan Waiting", null, 0.0006),
                        serial("Pre Evacuate Collection Set", null, 0.00034),
                        serial("Evacuate Collection Set", null, 0.0161),
                        new Gc.Phase(
                                "Scan Heap Roots",
                                "Evacuate Collection Set",
                                2,
                                0.003,
                                0.004,
                                0.005,
                                0.002,
                                0.008,
                                List.of(new Gc.Work("Scanned Cards", 3128))),
                        serial("Other", null, 0.00038));
        Gc.Pause slowest = tally.slowestPauses(0).get(0);
        assertThat(slowest.name()).isEqualTo("Pause Young (Normal)");
        assertThat(slowest.cause()).isEqualTo("G1 Evacuation Pause, Evacuation Failure");
        assertThat(slowest.phases()).contains(serial("Other", null, 0.00019));
        assertThat(List.of(facts.survived, facts.promoted, facts.tlabRefills, facts.outsideTlab, facts.tlabWasteBytes))
                .containsExactly(1600L, 128L, 164L, 2L, 816L);
        assertThat(tally.peakLiveBytes()).isEqualTo(27L << 20);
    }

    @Test
    void readsDecimalCommasAndWindowsLineEnds() {
        read(Collector.G1, G1);
        List<Gc.Pause> expected = tally.slowestPauses(0);

        read(Collector.G1, G1.replace('.', ',').replace("\n", "\r\n"));

        assertThat(tally.slowestPauses(0)).hasSize(1).isEqualTo(expected);
    }

    @Test
    void aScrapeHasOnlyTheMainPhases() {
        read(Collector.G1, G1);

        assertThat(labels(tally.series(false), Measure.GC_PHASE_SECONDS))
                .contains("Scan Heap Roots")
                .doesNotContain("Evacuate Collection Set");
        assertThat(labels(tally.series(true), Measure.GC_PHASE_SECONDS)).contains("Evacuate Collection Set");
    }

    @Test
    void aYoungPauseThatLostLinesIsNotComplete() {
        read(Collector.G1, G1.replace("Other", "") + "[1ns]     12 messages dropped due to async logging\n");

        assertThat(facts.pauses).isEqualTo(1);
        assertThat(tally.completePauses()).isZero();
        assertThat(facts.linesWereDropped).isTrue();
    }

    @Test
    void keepsZgcsConcurrentWorkAndStallsOutOfThePauses() {
        read(Collector.ZGC, ZGC);

        assertThat(tally.slowestPauses(0))
                .extracting(Gc.Pause::name, Gc.Pause::cause)
                .containsExactly(
                        tuple("Pause Mark Start (Young)", "System.gc()"),
                        tuple("Pause Mark Start (Young)", "Allocation Rate"));
        assertThat(List.of(facts.pauseNanos, facts.concurrentNanos, facts.stallNanos))
                .containsExactly(69_000L, 400_000_000L, 21_866_000L);
        assertThat(List.of(facts.survived, facts.promoted, facts.heapAfterGc))
                .containsExactly(3L << 20, 1L << 20, 32L << 20);
    }

    @Test
    void takesShenandoahsHeapFromTheLastCleanupOfACycle() {
        read(Collector.SHENANDOAH, SHENANDOAH);

        assertThat(tally.peakLiveBytes()).isEqualTo(22L << 20);
        assertThat(facts.pauseNanos).isEqualTo(67_000);
        assertThat(labels(tally.series(false), Measure.GC_CONCURRENT_SECONDS))
                .contains("Concurrent cleanup", "Concurrent uncommit");
        assertThat(tally.slowestPauses(0).get(0).name()).isEqualTo("Pause Init Mark");
        assertThat(tally.slowestPauses(0).get(0).cause()).isEqualTo("Free is below minimum threshold");
    }

    @Test
    void takesShenandoahsPhasesAndPacingFromItsReport() {
        read(Collector.SHENANDOAH, CYCLE_REPORT + CYCLE_REPORT);

        assertThat(tally.phases())
                .containsExactly(serial("Finish Mark", null, 0.001648), serial("Degen Update Roots", null, 0.012616));
        assertThat(List.of(facts.stalls, facts.stallNanos, facts.pauses)).containsExactly(4L, 56_000_000L, 0L);
    }

    @Test
    void leavesOutThePacingFromBeforeAnAttach() {
        read(Collector.SHENANDOAH, CYCLE_REPORT + CYCLE_REPORT, 0, Long.MAX_VALUE, true);

        assertThat(facts.stallNanos).isEqualTo(28_000_000L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Trigger: Learning 1 of 5. Free (14080K) is below initial threshold (14335K) | Learning
            Trigger: Average GC time (9.1 ms) is too long (margin of error = 2.44) | Average GC time is too long
            Trigger (Old): Old has overgrown, live at end of previous OLD marking: 9K | Old has overgrown
            """)
    void shenandoahsCausesAreWholePhrases(String line, String cause) {
        assertThat(PauseTitle.shenandoahCause(line)).isEqualTo(cause);
    }

    @Test
    void nestsPhasesThatArePrintedAfterTheirParts() {
        read(Collector.SERIAL, SERIAL);

        assertThat(tally.phases())
                .containsExactly(
                        serial("Phase 1: Mark live objects", null, 0.002),
                        serial("Reference Processing", "Phase 1: Mark live objects", 0.000161),
                        serial("Phase 2: Compute new object addresses", null, 0.0019));
        assertThat(List.of(facts.survived, facts.promoted, tally.peakLiveBytes()))
                .containsExactly(2000L << 10, 300L << 10, 2400L << 10);
    }

    @Test
    void takesOnlyTheLinesOfItsOwnFile() {
        read(Collector.SERIAL, SERIAL, 1_000_001, Long.MAX_VALUE);
        assertThat(facts.pauseNanos).isEqualTo(4_200_000);

        read(Collector.SERIAL, SERIAL, 0, 1_000_001);
        assertThat(facts.pauseNanos).isEqualTo(900_000);
    }

    @Test
    void boundsTheNamesAndTheSlowestPauses() {
        StringBuilder log = new StringBuilder();
        for (int i = 1; i <= 2_000; i++) {
            log.append("[1ns] GC(" + i + ") Pause Kind" + i + " " + i + ".000ms\n");
        }
        read(Collector.SERIAL, log.toString());

        assertThat(facts.pauses).isEqualTo(2_000);
        assertThat(tally.series(false)).hasSize(Names.LIMIT + 1);
        assertThat(tally.slowestPauses(0))
                .hasSize(Tally.SLOWEST_KEPT)
                .first()
                .extracting(Gc.Pause::seconds)
                .isEqualTo(2.0);
    }

    @ParameterizedTest
    @EnumSource(names = {"SERIAL", "G1", "ZGC", "SHENANDOAH"})
    void survivesDamagedLines(Collector collector) {
        Random random = new Random(4);
        StringBuilder damaged = new StringBuilder();
        for (int i = 0; i < 300; i++) {
            for (String line :
                    (G1 + ZGC + SHENANDOAH + CYCLE_REPORT + SERIAL).lines().toList()) {
                int from = random.nextInt(line.length());
                damaged.append(line, 0, from)
                        .append(line, random.nextInt(from, line.length() + 1), line.length())
                        .append('\n');
            }
        }
        read(collector, damaged.toString());

        assertThat(facts.pauses).isPositive();
        assertThat(facts.pauseNanos).isPositive();
    }

    private void read(Collector collector, String log) {
        read(collector, log, 0, Long.MAX_VALUE);
    }

    private void read(Collector collector, String log, long from, long until) {
        read(collector, log, from, until, false);
    }

    private void read(Collector collector, String log, long from, long until, boolean attached) {
        facts = new LogFacts(collector);
        tally = facts.newTally();
        LogParser parser = new LogParser(collector, facts, attached);
        for (String line : log.split("\n", -1)) {
            parser.accept(line.getBytes(StandardCharsets.ISO_8859_1), 0, line.length(), from, until);
        }
    }

    private static Gc.Phase serial(String name, String parent, double seconds) {
        return new Gc.Phase(name, parent, null, null, null, null, null, seconds, null);
    }

    private static List<String> labels(List<Series> all, Measure measure) {
        return all.stream()
                .filter(series -> series.measure() == measure)
                .map(Series::label)
                .toList();
    }
}
