package dev.barrierscope.compare;

import dev.barrierscope.model.ComparisonResult.Status;
import dev.barrierscope.model.Profile;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One finished run.
 *
 * @param round from 1 for timed runs, else {@link #FIRST} or {@link #EXPLAINING}
 * @param file the log of a failed run, or the profile of an explaining one, relative to the comparison's folder
 * @param elapsedSeconds all that the run took, measured or not
 * @param jvm of several, the one that ran longest
 * @param figures those that could be had
 * @param pauses their histogram, as {@link PauseHistograms} encodes it
 */
record Trial(
        String contestant,
        int round,
        Status status,
        @Nullable String failure,
        @Nullable String file,
        double elapsedSeconds,
        Profile.@Nullable Jvm jvm,
        Map<Figure, Double> figures,
        Map<String, Double> scores,
        @Nullable String pauses) {

    static final int FIRST = 0;
    static final int EXPLAINING = -1;

    private static final double TOLERATED_NOISE = 0.05;

    /** The kernel counts in ticks of 10 ms, so less than this may be rounding. */
    private static final double LEAST_NOISE_SECONDS = 0.1;

    static Trial failed(String contestant, int round, RunFailure failure, String log, double elapsedSeconds) {
        return new Trial(
                contestant,
                round,
                failure.status(),
                failure.getMessage(),
                log,
                elapsedSeconds,
                null,
                Map.of(),
                Map.of(),
                null);
    }

    boolean ok() {
        return status == Status.OK;
    }

    @Nullable
    Double get(Figure figure) {
        return figures.get(figure);
    }

    double orZero(Figure figure) {
        return figures.getOrDefault(figure, 0.0);
    }

    /** The time in which the program could work. */
    double windowSeconds() {
        return figures.getOrDefault(Figure.WINDOW, orZero(Figure.WALL));
    }

    boolean disturbed() {
        return orZero(Figure.NOISE) > TOLERATED_NOISE
                && orZero(Figure.OTHER_CPU) + orZero(Figure.STEAL) > LEAST_NOISE_SECONDS;
    }
}
