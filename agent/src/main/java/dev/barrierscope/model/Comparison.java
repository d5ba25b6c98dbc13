package dev.barrierscope.model;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The contents of comparison.json. Times are seconds, and a figure that could not be had is null.
 *
 * @param command the program, without its arguments and the values of its options
 * @param startMillis when the comparison began, since the epoch
 * @param rounds the timed runs planned for each contestant
 * @param complete false if the comparison was stopped early
 * @param window a sentence on what part of each run was measured
 * @param work present if a score says how much each run did; costs are then compared for each operation
 * @param scores the figures that were read from the program's or the load's output
 * @param results one for each contestant at each heap size
 * @param verdicts who is best at what, among the contestants that one would deploy
 * @param barriers present with {@code --barriers}
 * @param notes sentences on how the runs were made, and on what is missing
 * @param conclusions the closing sentences, in plain words
 */
public record Comparison(
        int formatVersion,
        String command,
        long startMillis,
        int processors,
        int rounds,
        boolean complete,
        String window,
        @Nullable Work work,
        List<Score> scores,
        List<ComparisonResult> results,
        List<Verdict> verdicts,
        @Nullable Barriers barriers,
        List<String> notes,
        List<String> conclusions) {

    public static final int FORMAT_VERSION = 1;
    public static final String FILE_NAME = "comparison.json";

    /** A mean over runs, with its 95% confidence interval; a single run has no interval. */
    public record Interval(
            double mean, @Nullable Double low, @Nullable Double high) {}

    /**
     * @param score the name of the score that gives the operations
     * @param operations their mean over all runs; overheads in seconds are scaled to this much work
     */
    public record Work(String score, double operations) {}

    public record Score(String name, boolean higherIsBetter) {}

    public enum Outcome {
        /** One contestant's interval lies clear of all the others. */
        WINNER,
        /** The intervals do not separate the leaders. */
        TIE,
        /** These runs cannot be ranked; the sentence says why. */
        UNRANKED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * @param goal {@code throughput}, {@code CPU}, {@code pauses}, {@code memory} or {@code score NAME}
     * @param leaders the name of the winning result, or the names of those that tie
     * @param detectable in a tie, the smallest difference that these runs could have shown, as a share of the best mean
     * @param sentence the verdict in words, as it stands among the conclusions
     */
    public record Verdict(
            String goal,
            Outcome outcome,
            List<String> leaders,
            @Nullable Double detectable,
            String sentence) {}

    /**
     * The program under passive Shenandoah, which has no barriers, and with one barrier switched on at a time.
     *
     * @param results the runs behind the costs, the one without barriers first
     */
    public record Barriers(List<BarrierCost> costs, List<ComparisonResult> results) {}

    /**
     * @param barrier {@code store} or {@code load}
     * @param wall the share by which the barrier lengthens wall time outside pauses, so 0.05 is 5%; {@code cpu} alike
     * @param sentence the finding in words
     */
    public record BarrierCost(
            String barrier,
            String flag,
            @Nullable Interval wall,
            @Nullable Interval cpu,
            String sentence) {}
}
