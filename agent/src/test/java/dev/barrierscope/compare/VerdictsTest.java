package dev.barrierscope.compare;

import static dev.barrierscope.compare.Figure.CPU;
import static dev.barrierscope.compare.Figure.PAUSE_P99;
import static dev.barrierscope.compare.Figure.PEAK_RESIDENT;
import static dev.barrierscope.compare.Figure.STALL_TIME;
import static dev.barrierscope.compare.Figure.WALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barrierscope.compare.Contestant.Role;
import dev.barrierscope.model.Comparison;
import dev.barrierscope.model.Comparison.Interval;
import dev.barrierscope.model.Comparison.Outcome;
import dev.barrierscope.model.Comparison.Verdict;
import dev.barrierscope.model.ComparisonResult.Status;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerdictsTest {
    @Test
    void namesTheWinnerOfEachGoalWithItsFlags() {
        Comparison comparison = new Seeded(1, 0.02)
                .add("Parallel", Map.of(WALL, 8.0, CPU, 12.0, PAUSE_P99, 0.2, PEAK_RESIDENT, 6e8))
                .add("Serial", Map.of(WALL, 10.0, CPU, 10.0, PAUSE_P99, 0.3, PEAK_RESIDENT, 4e8))
                .add("Z", Map.of(WALL, 11.0, CPU, 18.0, PAUSE_P99, 1e-4, PEAK_RESIDENT, 9e8, STALL_TIME, 0.5))
                .compare(false);

        assertThat(comparison.verdicts())
                .allMatch(verdict -> verdict.outcome() == Outcome.WINNER)
                .map(verdict -> verdict.goal() + " " + verdict.leaders())
                .containsExactly("throughput [Parallel]", "CPU [Serial]", "pauses [Z]", "memory [Serial]");
        assertThat(comparison.conclusions().get(0))
                .startsWith("Best for throughput: Parallel")
                .endsWith("-XX:+Parallel");
        assertThat(verdict(comparison, "pauses").sentence()).contains("also stall");
    }

    @Test
    void givesAHugeSmallestDifferenceAsAFactor() {
        Seeded runs = new Seeded(1, 0).add("Z", Map.of(WALL, 10.0, PAUSE_P99, 1e-4));
        runs.contestants.add(Seeded.contestant("Serial", Role.DEFAULT));
        runs.trials.add(Seeded.trial("Serial", 1, Map.of(WALL, 10.0, PAUSE_P99, 0.1), Map.of()));
        runs.trials.add(Seeded.trial("Serial", 2, Map.of(WALL, 10.0, PAUSE_P99, 0.2), Map.of()));
        Comparison comparison = runs.compare(false);

        assertThat(verdict(comparison, "pauses").sentence()).endsWith("is 6353 times the best mean.");
    }

    @Test
    void namesNoWinnerWhereThereIsNoneAndSaysWhatCouldHaveBeenSeen() {
        Comparison comparison = alike(2).add("Slow", Map.of(WALL, 15.0)).compare(false);

        Verdict verdict = verdict(comparison, "throughput");
        Interval a = comparison.results().get(0).wallSeconds();
        Interval b = comparison.results().get(1).wallSeconds();
        assertThat(verdict.outcome()).isEqualTo(Outcome.TIE);
        assertThat(verdict.leaders()).containsExactlyInAnyOrder("A", "B");
        assertThat(verdict.detectable())
                .isCloseTo((a.high() - a.low() + b.high() - b.low()) / 2 / Math.min(a.mean(), b.mean()), within(1e-9));
        assertThat(verdict.sentence())
                .startsWith("No winner")
                .contains(Text.percent(verdict.detectable()))
                .contains(
                        verdict.leaders().get(0) + " has the best mean",
                        "from " + verdict.leaders().get(1) + ".");
        assertThat(comparison.notes()).anyMatch(note -> note.contains("--resume and --runs 24"));
        assertThat(comparison.conclusions()).last().asString().contains("-XX:+A", "-XX:+B");
    }

    @Test
    void seldomFindsAWinnerAmongEquals() {
        assertThat(LongStream.range(0, 300)
                        .filter(seed ->
                                verdict(alike(seed).compare(true), "throughput").outcome() == Outcome.WINNER))
                .hasSizeLessThan(9);
    }

    @Test
    void refusesToRankRunsOfFixedLengthWithoutAScore() {
        // The intervals are tight enough to separate the start-up times.
        Seeded runs = new Seeded(3, 0.0001)
                .add("Fast", Map.of(WALL, 10.1, CPU, 15.0))
                .add("Slow", Map.of(WALL, 10.0, CPU, 11.0));

        assertThat(runs.compare(false).verdicts().subList(0, 2)).allMatch(v -> v.outcome() == Outcome.UNRANKED);
        assertThat(verdict(runs.compare(false), "throughput").sentence()).contains("--score", "--equal-work");
        assertThat(verdict(runs.compare(true), "CPU").leaders()).containsExactly("Slow");
    }

    @ParameterizedTest
    @ValueSource(strings = {"count", "rate", "higher"})
    void dividesCostsByTheWorkDone(String direction) {
        Comparison comparison = new Seeded(4, 0.005)
                .add("Fast", Role.DEFAULT, Map.of(WALL, 10.0, CPU, 15.0), Map.of("ops", 2000.0, "p99", 9.0))
                .add("Slow", Role.DEFAULT, Map.of(WALL, 10.0, CPU, 11.0), Map.of("ops", 1000.0, "p99", 3.0))
                .compare(false, "ops:" + direction + ":x", "p99:lower:x");

        assertThat(verdict(comparison, "throughput").leaders()).containsExactly("Fast");
        assertThat(verdict(comparison, "CPU").leaders()).containsExactly("Fast");
        assertThat(verdict(comparison, "score ops").leaders()).containsExactly("Fast");
        assertThat(verdict(comparison, "score p99").leaders()).containsExactly("Slow");
        assertThat(comparison.results().get(1).lbo().wall()).isCloseTo(2, within(0.03));
        assertThat(comparison.results().get(0).cpuSecondsPerOperation().mean() * (direction.equals("count") ? 1 : 10))
                .isCloseTo(15.0 / 2000, within(1e-4));
    }

    @Test
    void doesNotCountAThroughputTwiceWhenTheWorkIsFixed() {
        Comparison comparison = new Seeded(5, 0.005)
                .add("Fast", Role.DEFAULT, Map.of(WALL, 5.0), Map.of("ops", 2000.0))
                .add("Slow", Role.DEFAULT, Map.of(WALL, 10.0), Map.of("ops", 1000.0))
                .compare(false, "ops:higher:x");

        assertThat(comparison.work()).isNull();
        assertThat(comparison.results().get(1).lbo().wall()).isCloseTo(2, within(0.03));
    }

    @Test
    void doesNotRankAScoreThatNeverVaries() {
        Comparison comparison = new Seeded(5, 0)
                .add("Fast", Role.DEFAULT, Map.of(WALL, 5.0), Map.of("ops", 1000.0))
                .add("Slow", Role.DEFAULT, Map.of(WALL, 10.0), Map.of("ops", 1000.0))
                .compare(false, "ops:count:x");

        assertThat(verdict(comparison, "throughput").leaders()).containsExactly("Fast");
        assertThat(comparison.conclusions()).contains("No ranking for score ops: every run gave 1000.");
    }

    @Test
    void neitherAFailureNorEpsilonWins() {
        Seeded runs = new Seeded(6, 0.01)
                .add("Crashes", Map.of(WALL, 1.0))
                .add("Epsilon", Role.YARDSTICK, Map.of(WALL, 4.0), Map.of())
                .add("A", Map.of(WALL, 5.0))
                .add("B", Map.of(WALL, 9.0));
        runs.trials.add(Seeded.failure("Crashes", 7, Status.OUT_OF_MEMORY));
        Comparison comparison = runs.compare(false);

        assertThat(verdict(comparison, "throughput").leaders()).containsExactly("A");
        assertThat(comparison.results().get(0).status()).isEqualTo(Status.OUT_OF_MEMORY);
        assertThat(comparison.results().get(0).wallSeconds()).isNull();
        assertThat(comparison.results().get(2).lbo().wall()).isCloseTo(1.25, within(0.03));
    }

    @Test
    void oneRunEachRanksNothing() {
        Seeded runs = new Seeded(7, 0.01).add("A", Map.of(WALL, 5.0)).add("B", Map.of(WALL, 9.0));
        runs.trials.removeIf(trial -> trial.round() > 1);

        assertThat(runs.compare(true).verdicts()).allMatch(verdict -> verdict.outcome() == Outcome.UNRANKED);
        assertThat(runs.compare(true).results().get(0).wallSeconds().low()).isNull();
    }

    @Test
    void intervalsAreStudents() {
        // Mean 3, standard error 0.7071, and t(4) = 2.776 from the tables.
        assertThat(Statistics.mean(1, 2, 3, 4, 5).high()).isCloseTo(3 + 2.776 * 0.7071, within(1e-3));
    }

    private static Seeded alike(long seed) {
        return new Seeded(seed, 0.05).add("A", Map.of(WALL, 10.0)).add("B", Map.of(WALL, 10.0));
    }

    private static Verdict verdict(Comparison comparison, String goal) {
        return comparison.verdicts().stream()
                .filter(v -> v.goal().equals(goal))
                .findFirst()
                .orElseThrow();
    }
}
