package dev.barrierscope.compare;

import dev.barrierscope.compare.Contestant.Role;
import dev.barrierscope.model.Comparison;
import dev.barrierscope.model.Comparison.Interval;
import dev.barrierscope.model.Comparison.Verdict;
import dev.barrierscope.model.ComparisonResult;
import dev.barrierscope.model.ComparisonResult.Status;
import dev.barrierscope.model.Distribution;
import dev.barrierscope.model.Measure;
import dev.barrierscope.model.Profile;
import dev.barrierscope.model.Series;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Turns finished runs into a {@link Comparison}. */
final class Analysis {
    private final Settings settings;
    private final List<Standing> all;
    private final List<Standing> measured;
    private final Workload workload;
    private final Overheads overheads;
    private final Explanations explanations;

    Analysis(Settings settings, List<Contestant> contestants, List<Trial> trials) {
        this.settings = settings;
        all = contestants.stream().map(c -> Standing.of(c, trials)).toList();
        measured = all.stream().filter(s -> s.ok() && !has(s, Role.EXPERIMENT)).toList();
        workload = new Workload(settings, all.stream().filter(Standing::ok).toList());
        overheads = new Overheads(measured, workload);
        explanations = new Explanations(measured, settings.out(), workload);
    }

    Comparison comparison(long startMillis, boolean complete, List<String> lineupNotes) {
        List<Standing> candidates =
                measured.stream().filter(s -> !has(s, Role.YARDSTICK)).toList();
        List<Verdict> verdicts = Verdicts.of(candidates, settings.scores(), workload);
        Comparison.Barriers barriers = barriers();
        List<String> conclusions = new ArrayList<>();
        if (candidates.isEmpty()) {
            conclusions.add("No contestant has a result, so there is nothing to rank.");
        } else {
            if (barriers != null) {
                barriers.costs().forEach(cost -> conclusions.add(cost.sentence()));
            }
            verdicts.forEach(verdict -> conclusions.add(verdict.sentence()));
            Verdicts.flagsOfTied(verdicts, candidates).forEach(conclusions::add);
        }
        return new Comparison(
                Comparison.FORMAT_VERSION,
                new UserCommand(settings.command()).shown(),
                startMillis,
                Runtime.getRuntime().availableProcessors(),
                settings.rounds(),
                complete,
                settings.window().sentence(),
                workload.work(),
                settings.scores().stream()
                        .map(score -> new Comparison.Score(score.name(), score.higherIsBetter()))
                        .toList(),
                all.stream()
                        .filter(s -> !has(s, Role.EXPERIMENT) && !Caveats.isUnaskedAndUnavailable(s))
                        .map(this::result)
                        .toList(),
                verdicts,
                barriers,
                Stream.of(
                                lineupNotes,
                                Caveats.of(settings, all, workload, complete),
                                explanations.notes(),
                                advice(verdicts, complete))
                        .flatMap(List::stream)
                        .toList(),
                conclusions);
    }

    private List<String> advice(List<Verdict> verdicts, boolean complete) {
        return complete
                        && 4 * settings.rounds() <= Settings.MOST_ROUNDS
                        && verdicts.stream().anyMatch(verdict -> verdict.outcome() == Comparison.Outcome.TIE)
                ? List.of("To about halve the intervals, repeat the command with --resume and --runs "
                        + 4 * settings.rounds() + ".")
                : List.of();
    }

    private Comparison.@Nullable Barriers barriers() {
        List<Standing> arms = all.stream().filter(s -> has(s, Role.EXPERIMENT)).toList();
        return arms.isEmpty()
                ? null
                : new Comparison.Barriers(
                        BarrierExperiment.costs(arms, workload),
                        arms.stream().map(this::result).toList());
    }

    private ComparisonResult result(Standing standing) {
        Contestant contestant = standing.contestant();
        Trial failure = standing.failure();
        Profile.Jvm jvm = standing.jvm();
        boolean compared = standing.ok() && !has(standing, Role.EXPERIMENT);
        Long heap = contestant.heapBytes();
        return new ComparisonResult(
                contestant.name(),
                contestant.family(),
                standing.collector(),
                heap == null && jvm != null ? Long.valueOf(jvm.maxHeapBytes()) : heap,
                jvm == null ? null : jvm.version(),
                contestant.shownFlags(),
                failure != null ? failure.status() : standing.ok() ? Status.OK : Status.UNAVAILABLE,
                failure != null ? failure.failure() : standing.ok() ? null : "has not run yet",
                failure == null ? null : failure.file(),
                standing.interval(Figure.WALL),
                standing.interval(Figure.CPU),
                standing.interval(Figure.PEAK_RESIDENT),
                standing.interval(Figure.PAUSE_TOTAL),
                standing.interval(Figure.PAUSE_P50),
                standing.interval(Figure.PAUSE_P99),
                standing.interval(Figure.PAUSE_MAX),
                standing.interval(Figure.STALLS),
                standing.interval(Figure.STALL_TIME),
                standing.interval(Analysis::allocationRate),
                workload.perOperation(standing, Figure.WALL),
                workload.perOperation(standing, Figure.CPU),
                scores(standing),
                compared ? overheads.lbo(standing) : null,
                compared ? overheads.split(standing, explanations::barrierTime) : null,
                pauses(standing),
                explanations.of(standing),
                compared
                        ? Stream.concat(explanations.causes(standing), Causes.of(standing, measured, workload).stream())
                                .toList()
                        : List.of(),
                standing.timed().stream().map(trial -> run(trial, standing)).toList());
    }

    private @Nullable Map<String, Interval> scores(Standing standing) {
        Map<String, Interval> scores = new LinkedHashMap<>();
        for (ScorePattern score : settings.scores()) {
            Interval interval = standing.interval(trial -> trial.scores().get(score.name()));
            if (interval != null) {
                scores.put(score.name(), interval);
            }
        }
        return scores.isEmpty() ? null : scores;
    }

    private static ComparisonResult.Run run(Trial trial, Standing standing) {
        return new ComparisonResult.Run(
                trial.round(),
                trial.status(),
                trial.get(Figure.WALL),
                trial.get(Figure.CPU),
                trial.get(Figure.OTHER_CPU),
                trial.get(Figure.STEAL),
                trial.disturbed(),
                standing.counted().contains(trial));
    }

    private static @Nullable Distribution pauses(Standing standing) {
        Histogram all = PauseHistograms.empty();
        standing.counted().stream()
                .map(Trial::pauses)
                .filter(Objects::nonNull)
                .forEach(text -> all.add(PauseHistograms.decode(text)));
        double seconds = standing.counted().stream()
                .mapToDouble(trial -> trial.orZero(Figure.PAUSE_TOTAL))
                .sum();
        return standing.interval(Figure.PAUSE_TOTAL) == null
                ? null
                : Distribution.of(new Series(Measure.GC_PAUSE_SECONDS, null, all, Math.round(seconds * 1e9)));
    }

    private static @Nullable Double allocationRate(Trial trial) {
        Double bytes = trial.get(Figure.ALLOCATED);
        return bytes == null || trial.windowSeconds() <= 0 ? null : bytes / trial.windowSeconds();
    }

    private static boolean has(Standing standing, Role role) {
        return standing.contestant().role() == role;
    }
}
