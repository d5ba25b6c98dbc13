package dev.barrierscope.compare;

import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Comparison.Interval;
import dev.barrierscope.model.Profile;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One contestant's runs so far.
 *
 * @param counted of each round the least disturbed run, and none at all if any run failed
 */
record Standing(
        Contestant contestant,
        List<Trial> timed,
        List<Trial> counted,
        @Nullable Trial failure,
        @Nullable Trial explaining) {

    static Standing of(Contestant contestant, List<Trial> trials) {
        List<Trial> own = trials.stream()
                .filter(trial -> trial.contestant().equals(contestant.name()))
                .toList();
        List<Trial> timed = own.stream().filter(trial -> trial.round() > 0).toList();
        Trial failure = timed.stream().filter(trial -> !trial.ok()).findFirst().orElse(null);
        List<Trial> counted = timed.stream()
                .map(Trial::round)
                .distinct()
                .map(round -> timed.stream()
                        .filter(trial -> trial.round() == round)
                        .min(Comparator.comparingDouble(trial -> trial.orZero(Figure.NOISE)))
                        .orElseThrow())
                .toList();
        Trial explaining = own.stream()
                .filter(trial -> trial.round() == Trial.EXPLAINING)
                .findFirst()
                .orElse(null);
        return new Standing(contestant, timed, failure == null ? counted : List.of(), failure, explaining);
    }

    String name() {
        return contestant.name();
    }

    boolean ok() {
        return !counted.isEmpty();
    }

    List<Trial> inRound(int round) {
        return timed.stream().filter(trial -> trial.round() == round).toList();
    }

    int repeats() {
        return timed.size() - (int) timed.stream().map(Trial::round).distinct().count();
    }

    Profile.@Nullable Jvm jvm() {
        return timed.stream()
                .map(Trial::jvm)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** The one that really ran, where that is known. */
    Collector collector() {
        Profile.Jvm jvm = jvm();
        return jvm == null ? contestant.collector() : jvm.collector();
    }

    /** The figure in each counted run that has it. */
    double[] values(Function<Trial, @Nullable Double> figure) {
        return counted.stream()
                .map(figure)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .toArray();
    }

    @Nullable
    Interval interval(Function<Trial, @Nullable Double> figure) {
        double[] values = values(figure);
        return values.length == 0 ? null : Statistics.mean(values);
    }

    @Nullable
    Interval interval(Figure figure) {
        return interval(trial -> trial.get(figure));
    }

    @Nullable
    Double mean(Function<Trial, @Nullable Double> figure) {
        Interval interval = interval(figure);
        return interval == null ? null : interval.mean();
    }
}
