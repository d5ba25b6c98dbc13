package dev.barrierscope.compare;

import static dev.barrierscope.compare.Figure.ALLOCATED;
import static dev.barrierscope.compare.Figure.COLLECTOR_CPU;
import static dev.barrierscope.compare.Figure.CPU;
import static dev.barrierscope.compare.Figure.JIT_CPU;
import static dev.barrierscope.compare.Figure.PAUSE_CPU;
import static dev.barrierscope.compare.Figure.PAUSE_TOTAL;
import static dev.barrierscope.compare.Figure.PROMOTED;
import static dev.barrierscope.compare.Figure.STALL_TIME;
import static dev.barrierscope.compare.Figure.WALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barrierscope.compare.Contestant.Role;
import dev.barrierscope.model.BarrierTime;
import dev.barrierscope.model.Basis;
import dev.barrierscope.model.Comparison;
import dev.barrierscope.model.Comparison.BarrierCost;
import dev.barrierscope.model.ComparisonResult.Split;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OverheadsTest {
    @Test
    void reproducesTheExampleOfCaiAndOthers() {
        Comparison comparison = new Seeded(0, 0)
                .add("Parallel", Map.of(WALL, 108.33, PAUSE_TOTAL, 4.46, CPU, 108.33, PAUSE_CPU, 4.46))
                .add("Serial", Map.of(WALL, 108.12, PAUSE_TOTAL, 2.75, CPU, 108.12, PAUSE_CPU, 2.75))
                .add("Shenandoah", Map.of(WALL, 218.72, PAUSE_TOTAL, 0.03, CPU, 218.72, PAUSE_CPU, 0.03))
                .add("Epsilon", Role.YARDSTICK, Map.of(WALL, 120.0, CPU, 120.0), Map.of())
                .compare(false);

        List<Double> expected = List.of(1.043, 1.041, 2.106, 1.155);
        for (int i = 0; i < expected.size(); i++) {
            assertThat(comparison.results().get(i).lbo().wall()).isCloseTo(expected.get(i), within(0.0005));
            assertThat(comparison.results().get(i).lbo().cpu()).isCloseTo(expected.get(i), within(0.0005));
        }
    }

    @Test
    void splitsTheOverheadAndLeavesWhatBarriersDoNotCoverUnexplained() {
        Seeded runs = new Seeded(0, 0)
                .add("Parallel", Map.of(WALL, 9.0, CPU, 11.0, PAUSE_CPU, 1.0, COLLECTOR_CPU, 1.0, JIT_CPU, 2.0))
                .add("G1", Map.of(WALL, 12.0, CPU, 20.0, PAUSE_CPU, 2.0, COLLECTOR_CPU, 5.0, JIT_CPU, 3.0));
        List<Standing> standings =
                runs.contestants.stream().map(c -> Standing.of(c, runs.trials)).toList();
        Overheads overheads = new Overheads(
                standings, new Workload(Seeded.settings(List.of(), List.of(), true, Path.of("out")), standings));
        BarrierTime g1 = new BarrierTime(Basis.ESTIMATED, 3, 4, "");
        BarrierTime parallel = new BarrierTime(Basis.ESTIMATED, 0, 1, "");

        assertThat(overheads.split(standings.get(1), s -> s.name().equals("G1") ? g1 : parallel))
                .isEqualTo(new Split("Parallel", 10, 10, 2, 3, 1, 4, g1, 0.1));
        assertThat(overheads.split(standings.get(1), s -> null).unexplainedShare())
                .isEqualTo(0.4);
        assertThat(overheads
                        .split(standings.get(1), s -> s.name().equals("G1") ? g1 : null)
                        .unexplainedShare())
                .as("without the baseline's estimate")
                .isEqualTo(0.4);
        assertThat(TextReport.lines(runs.compare(true), Path.of("out")))
                .anyMatch(line -> line.matches(" +G1 +10.00 \\+-0.00 +2.00 +3.00 +1.00 +4.00 +40%"));
    }

    @Test
    void namesLargerObjectsAndHeavyPromotion() {
        Comparison comparison = new Seeded(0, 0)
                .add("Parallel", Map.of(WALL, 9.0, ALLOCATED, 1e9, PROMOTED, 3e8))
                .add("G1", Map.of(WALL, 10.0, ALLOCATED, 1e9, PROMOTED, 1e7))
                .add("Z", Map.of(WALL, 12.0, ALLOCATED, 1.4e9))
                .compare(false);

        assertThat(comparison.results().get(0).causes())
                .singleElement()
                .asString()
                .contains("Promotion", "30%");
        assertThat(comparison.results().get(1).causes()).isEmpty();
        assertThat(comparison.results().get(2).causes())
                .singleElement()
                .asString()
                .contains("compressed oops", "40%");
    }

    @Test
    void namesOnlyStallsThatMatterAndEachCauseOnce() {
        Comparison comparison = new Seeded(0, 0)
                .add("Brief", Map.of(WALL, 9.0, STALL_TIME, 1e-4))
                .add("A", Map.of(WALL, 10.0, STALL_TIME, 0.5))
                .add("B", Map.of(WALL, 12.0, STALL_TIME, 0.5))
                .compare(false);
        assertThat(TextReport.lines(comparison, Path.of("out")))
                .filteredOn(line -> line.contains("Its threads wait"))
                .singleElement()
                .asString()
                .startsWith("  A and B: Its threads wait 500 ms");
    }

    @Test
    void saysHowMuchOfAShortRunIsStartAndExit() {
        assertThat(notes(3.25, 3)).anyMatch(note -> note.contains("includes at least 250 ms"));
        assertThat(notes(30.25, 30)).noneMatch(note -> note.contains("includes at least"));
    }

    private static List<String> notes(double wall, double window) {
        return new Seeded(0, 0)
                .add("A", Map.of(WALL, wall, Figure.WINDOW, window, Figure.JVMS, 1.0))
                .compare(true)
                .notes();
    }

    @Test
    void theBarrierExperimentReportsACostThatOnlyCpuTimeShows() {
        Comparison comparison = new Seeded(0, 0)
                .add("none", Role.EXPERIMENT, Map.of(WALL, 10.0, CPU, 10.0), Map.of())
                .add("store", Role.EXPERIMENT, Map.of(WALL, 10.0, CPU, 12.0), Map.of())
                .add("load", Role.EXPERIMENT, Map.of(WALL, 10.0, CPU, 10.0), Map.of())
                .compare(true);
        assertThat(comparison.barriers().costs().get(0).sentence())
                .contains("adds 20% to CPU time")
                .doesNotContain("wall");
    }

    @Test
    void theBarrierExperimentFindsACostOnlyWhereThereIsOne() {
        List<BarrierCost> costs = new Seeded(1, 0.01)
                .add("none", Role.EXPERIMENT, Map.of(WALL, 11.0, PAUSE_TOTAL, 1.0), Map.of())
                .add("store", Role.EXPERIMENT, Map.of(WALL, 12.0, PAUSE_TOTAL, 2.0), Map.of())
                .add("load", Role.EXPERIMENT, Map.of(WALL, 13.0, PAUSE_TOTAL, 1.0), Map.of())
                .compare(false)
                .barriers()
                .costs();

        assertThat(costs.get(0).sentence()).contains("store", "no cost");
        assertThat(costs.get(1).sentence()).contains("load", "adds");
        assertThat(0.2).isBetween(costs.get(1).wall().low(), costs.get(1).wall().high());
    }
}
