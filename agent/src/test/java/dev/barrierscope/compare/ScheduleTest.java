package dev.barrierscope.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrierscope.compare.Schedule.Turn;
import dev.barrierscope.model.ComparisonResult.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    private static final List<Contestant> FOUR = Stream.of("a", "b", "c", "d")
            .map(name -> Seeded.contestant(name, Contestant.Role.DEFAULT))
            .toList();

    @Test
    void interleavesShuffledRoundsAndExplainsLast() {
        List<Trial> runs = play(turn -> run(turn, 0));

        List<List<String>> rounds = IntStream.range(0, 6)
                .mapToObj(i -> runs.subList(4 * i, 4 * i + 4).stream()
                        .map(Trial::contestant)
                        .toList())
                .toList();
        assertThat(rounds).allSatisfy(round -> assertThat(round).containsExactlyInAnyOrder("a", "b", "c", "d"));
        assertThat(rounds.stream().distinct()).hasSizeGreaterThan(3);
        assertThat(runs.subList(20, runs.size())).hasSize(4).allMatch(run -> run.round() == Trial.EXPLAINING);
    }

    @Test
    void aFailedContestantRunsNoMore() {
        List<Trial> runs = play(turn -> turn.contestant().name().equals("b") && turn.round() == 2
                ? Seeded.failure("b", 2, Status.TIMEOUT)
                : run(turn, 0));

        assertThat(runs).filteredOn(run -> run.contestant().equals("b")).hasSize(2);
    }

    @Test
    void aDisturbedRunIsRepeatedAndReplaced() {
        List<Trial> runs = play(turn -> run(turn, turn.round() == 3 && !turn.repeat() ? 0.4 : 0));

        Standing standing = Standing.of(FOUR.get(0), runs);
        assertThat(standing.timed()).hasSize(6);
        assertThat(standing.counted()).hasSize(5).noneMatch(Trial::disturbed);
    }

    @Test
    void aMachineThatIsNeverQuietCostsAQuarterMoreRuns() {
        assertThat(play(turn -> run(turn, 0.4))).hasSize(20 + 5 + 4);
    }

    private static List<Trial> play(Function<Turn, Trial> runner) {
        Schedule schedule = new Schedule(FOUR, 5, 42);
        List<Trial> done = new ArrayList<>();
        for (List<Turn> turns = schedule.remaining(done); !turns.isEmpty(); turns = schedule.remaining(done)) {
            done.add(runner.apply(turns.get(0)));
        }
        return done;
    }

    private static Trial run(Turn turn, double noise) {
        return Seeded.trial(
                turn.contestant().name(),
                turn.round(),
                Map.of(Figure.NOISE, noise, Figure.STEAL, noise * 10),
                Map.of());
    }
}
