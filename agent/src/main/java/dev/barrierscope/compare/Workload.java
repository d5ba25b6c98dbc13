package dev.barrierscope.compare;

import dev.barrierscope.compare.ScorePattern.Kind;
import dev.barrierscope.model.Comparison;
import dev.barrierscope.model.Comparison.Interval;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How much each run did. In a run of fixed length a faster collector does more work, and would look costlier. */
final class Workload {
    /** Runs of fixed length still differ by this much, as collectors start, stop and pause differently. */
    private static final double SAME_LENGTH_SHARE = 0.03;

    private static final double SAME_LENGTH_SECONDS = 0.05;

    private final @Nullable ScorePattern score;
    private final double meanOperations;
    private final boolean unknown;
    private final boolean timedWarmUp;

    /** @param standings those with counted runs */
    Workload(Settings settings, List<Standing> standings) {
        List<Trial> runs = standings.stream().flatMap(s -> s.counted().stream()).toList();
        List<ScorePattern> candidates = settings.scores().stream()
                .filter(s -> s.higherIsBetter() && runs.stream().allMatch(run -> value(s, run) > 0))
                .toList();
        ScorePattern chosen = settings.equalWork() || runs.isEmpty() ? null : choose(candidates, runs);
        score = chosen;
        meanOperations = runs.stream()
                .mapToDouble(run -> operations(chosen, run))
                .average()
                .orElse(1);
        unknown = !settings.equalWork() && candidates.isEmpty() && standings.size() > 1 && lastAlike(standings);
        timedWarmUp = settings.window() instanceof Settings.AfterWarmUp;
    }

    /** Whether the runs last equally long while nothing says how much they did. */
    boolean unknown() {
        return unknown;
    }

    /** Whether the window opens after a fixed time, so that even fixed work leaves each run another amount. */
    boolean timedWarmUp() {
        return timedWarmUp;
    }

    /** Whether it is known how much a run with probes did. Being slower, it does less in a fixed time. */
    boolean coversProbedRuns() {
        return score != null || !(unknown || timedWarmUp);
    }

    Comparison.@Nullable Work work() {
        return score == null ? null : new Comparison.Work(score.name(), meanOperations);
    }

    /** The factor that brings a run's costs to the same amount of work as every other's. */
    double scale(Trial run) {
        double operations = operations(score, run);
        return operations > 0 ? meanOperations / operations : 1;
    }

    Function<Trial, @Nullable Double> cost(Figure figure) {
        return run -> {
            Double value = run.get(figure);
            return value == null ? null : value * scale(run);
        };
    }

    /** A total less its part inside pauses. Where that part is unknown, the total still bounds the ideal cost. */
    Function<Trial, @Nullable Double> distilled(Figure total, Figure inPauses) {
        return run -> {
            Double value = run.get(total);
            return value == null ? null : (value - run.orZero(inPauses)) * scale(run);
        };
    }

    @Nullable
    Interval perOperation(Standing standing, Figure figure) {
        Interval cost = standing.interval(cost(figure));
        return score == null || cost == null ? null : Statistics.divide(cost, meanOperations);
    }

    private static @Nullable ScorePattern choose(List<ScorePattern> candidates, List<Trial> runs) {
        return Stream.concat(
                        candidates.stream().filter(s -> s.kind() != Kind.HIGHER),
                        candidates.stream().limit(1).filter(s -> lengthIsFixed(s, runs)))
                .findFirst()
                .orElse(null);
    }

    /** Whether the runs' length is steadier than their work, be the score a count or a rate. */
    private static boolean lengthIsFixed(ScorePattern score, List<Trial> runs) {
        double length = spread(runs, Trial::windowSeconds);
        return length < spread(runs, run -> value(score, run)) && length < spread(runs, run -> operations(score, run));
    }

    private static boolean lastAlike(List<Standing> standings) {
        List<Interval> lengths = standings.stream()
                .map(standing -> Objects.requireNonNull(standing.interval(Trial::windowSeconds)))
                .toList();
        return lengths.stream().allMatch(a -> lengths.stream().allMatch(b -> tie(a, b)));
    }

    private static boolean tie(Interval a, Interval b) {
        return Math.abs(a.mean() - b.mean()) <= Math.max(SAME_LENGTH_SECONDS, SAME_LENGTH_SHARE * a.mean())
                || (a.high() != null && b.high() != null && Statistics.overlap(a, b));
    }

    private static double spread(List<Trial> runs, ToDoubleFunction<Trial> figure) {
        return Statistics.spread(runs.stream().mapToDouble(figure).toArray());
    }

    private static double operations(@Nullable ScorePattern score, Trial run) {
        return score == null ? 1 : value(score, run) * (score.kind() == Kind.COUNT ? 1 : run.windowSeconds());
    }

    private static double value(ScorePattern score, Trial run) {
        return run.scores().getOrDefault(score.name(), 0.0);
    }
}
