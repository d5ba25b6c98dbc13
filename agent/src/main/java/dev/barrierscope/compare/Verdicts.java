package dev.barrierscope.compare;

import dev.barrierscope.model.Comparison.Interval;
import dev.barrierscope.model.Comparison.Outcome;
import dev.barrierscope.model.Comparison.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says who is best at what, where the intervals allow it. */
final class Verdicts {
    private final List<Standing> candidates;

    private record Goal(
            String name,
            boolean higherIsBetter,
            Function<Trial, @Nullable Double> figure,
            DoubleFunction<String> shown) {}

    private record Entry(Standing standing, Interval interval) {}

    private Verdicts(List<Standing> candidates) {
        this.candidates = candidates;
    }

    /** @param candidates those with counted runs that could be recommended */
    static List<Verdict> of(List<Standing> candidates, List<ScorePattern> scores, Workload workload) {
        Verdicts judge = new Verdicts(candidates);
        String work = workload.work() == null ? "" : " for equal work";
        List<Verdict> verdicts = new ArrayList<>();
        for (Goal goal : List.of(
                new Goal("throughput", false, workload.cost(Figure.WALL), s -> Text.time(s) + " of wall time" + work),
                new Goal("CPU", false, workload.cost(Figure.CPU), s -> Text.time(s) + " of CPU time" + work))) {
            Verdict verdict = judge.rank(goal);
            verdicts.add(workload.unknown() && verdict.outcome() != Outcome.UNRANKED ? refusal(verdict) : verdict);
        }
        verdicts.add(judge.rank(new Goal(
                "pauses", false, Verdicts::p99, s -> s == 0 ? "no pause at all" : "a p99 pause of " + Text.time(s))));
        verdicts.add(judge.rank(
                new Goal("memory", false, run -> run.get(Figure.PEAK_RESIDENT), b -> Text.bytes(b) + " resident")));
        for (ScorePattern score : scores) {
            verdicts.add(judge.rankScore(new Goal(
                    "score " + score.name(),
                    score.higherIsBetter(),
                    run -> run.scores().get(score.name()),
                    Text::number)));
        }
        return verdicts;
    }

    /** A count of fixed work is the same in every run, and no number of runs would break that tie. */
    private Verdict rankScore(Goal goal) {
        Verdict verdict = rank(goal);
        double[] values = candidates.stream()
                .flatMapToDouble(standing -> DoubleStream.of(standing.values(goal.figure())))
                .distinct()
                .toArray();
        return verdict.outcome() == Outcome.TIE && values.length == 1
                ? unranked(goal.name(), null, "every run gave " + goal.shown().apply(values[0]))
                : verdict;
    }

    private Verdict rank(Goal goal) {
        List<Entry> entries = new ArrayList<>();
        for (Standing standing : candidates) {
            Interval interval = standing.interval(goal.figure());
            if (interval != null) {
                entries.add(new Entry(standing, interval));
            }
        }
        if (entries.size() < 2) {
            return unranked(goal.name(), null, "fewer than two contestants have that figure");
        }
        if (entries.stream().anyMatch(entry -> entry.interval().high() == null)) {
            return unranked(goal.name(), null, "that takes at least two runs of each contestant");
        }
        entries.sort(Comparator.comparingDouble(entry -> entry.interval().mean() * (goal.higherIsBetter() ? -1 : 1)));
        Entry best = entries.get(0);
        List<Entry> leaders = entries.stream()
                .filter(entry -> Statistics.overlap(best.interval(), entry.interval()))
                .toList();
        return leaders.size() == 1 ? winner(goal, best, entries.get(1)) : tie(goal, leaders, entries.size());
    }

    private static Verdict winner(Goal goal, Entry best, Entry next) {
        Standing standing = best.standing();
        Double stalled = standing.mean(run -> run.get(Figure.STALL_TIME));
        String caveat = goal.name().equals("pauses")
                        && stalled != null
                        && stalled > best.interval().mean()
                ? " But its threads also stall for " + Text.time(stalled) + " a run."
                : "";
        String sentence = "Best for " + goal.name() + ": " + standing.name() + ", with "
                + goal.shown().apply(best.interval().mean()) + "; next is "
                + next.standing().name() + ", with "
                + goal.shown().apply(next.interval().mean()) + "." + caveat + " Use " + flags(standing);
        return new Verdict(goal.name(), Outcome.WINNER, List.of(standing.name()), null, sentence);
    }

    private static Verdict tie(Goal goal, List<Entry> leaders, int contestants) {
        Interval best = leaders.get(0).interval();
        double gap = Statistics.halfWidth(best)
                + leaders.stream()
                        .skip(1)
                        .mapToDouble(entry -> Statistics.halfWidth(entry.interval()))
                        .min()
                        .orElseThrow();
        Double detectable = best.mean() == 0 ? null : gap / Math.abs(best.mean());
        List<String> names =
                leaders.stream().map(entry -> entry.standing().name()).toList();
        String sentence = "No winner for " + goal.name() + ": " + names.get(0) + " has the best mean, with "
                + goal.shown().apply(best.mean()) + ", but the intervals do not separate it from "
                + (contestants > 2 && names.size() == contestants
                        ? "any other"
                        : Text.list(names.subList(1, names.size())))
                + "." + smallestDifference(detectable);
        return new Verdict(goal.name(), Outcome.TIE, names, detectable, sentence);
    }

    private static Verdict refusal(Verdict verdict) {
        String why = verdict.goal().equals("throughput")
                ? "wall times tie, and no score says how much work each run did. Add --score, or, if all did the same,"
                        + " --equal-work --resume, which needs no new runs"
                : "a collector that did more work in the same time would look costlier";
        return unranked(verdict.goal(), verdict.detectable(), why);
    }

    private static Verdict unranked(String goal, @Nullable Double detectable, String why) {
        String sentence = "No ranking for " + goal + ": " + why + "." + smallestDifference(detectable);
        return new Verdict(goal, Outcome.UNRANKED, List.of(), detectable, sentence);
    }

    private static String smallestDifference(@Nullable Double detectable) {
        if (detectable == null) {
            return "";
        }
        // Pauses differ a thousandfold between collectors, which reads badly as a percentage.
        return " The smallest difference that these runs could have shown is "
                + (detectable < 10 ? Text.percent(detectable) : Text.number(detectable) + " times the best mean") + ".";
    }

    /** The flags of those that tie for something and win nothing, which no verdict has given. */
    static Stream<String> flagsOfTied(List<Verdict> verdicts, List<Standing> candidates) {
        List<String> tied = candidates.stream()
                .filter(s -> leads(s, verdicts, Outcome.TIE) && !leads(s, verdicts, Outcome.WINNER))
                .map(s -> s.name() + ": " + flags(s))
                .toList();
        return tied.isEmpty() ? Stream.empty() : Stream.of("Flags for those that tie. " + String.join("; ", tied));
    }

    private static boolean leads(Standing standing, List<Verdict> verdicts, Outcome outcome) {
        return verdicts.stream()
                .anyMatch(v -> v.outcome() == outcome && v.leaders().contains(standing.name()));
    }

    private static String flags(Standing standing) {
        List<String> flags = standing.contestant().shownFlags();
        return flags.isEmpty() ? "the command as it is" : String.join(" ", flags);
    }

    /** A run without a pause has no percentiles, but could not have done better. */
    private static @Nullable Double p99(Trial run) {
        Double total = run.get(Figure.PAUSE_TOTAL);
        return total != null && total == 0 ? total : run.get(Figure.PAUSE_P99);
    }
}
