package dev.barrierscope.compare;

import dev.barrierscope.compare.Contestant.Role;
import dev.barrierscope.model.Comparison;
import dev.barrierscope.model.ComparisonResult.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** What a reader should know about the runs before trusting their figures. */
final class Caveats {
    private static final double SHORT_RUN_SECONDS = 2;
    private static final double NOTABLE_AGENT_SHARE = 0.02;

    private Caveats() {}

    static boolean isUnaskedAndUnavailable(Standing standing) {
        Trial failure = standing.failure();
        Role role = standing.contestant().role();
        return failure != null
                && failure.status() == Status.UNAVAILABLE
                && (role == Role.DEFAULT || role == Role.YARDSTICK);
    }

    static List<String> of(Settings settings, List<Standing> standings, Workload workload, boolean complete) {
        List<Trial> counted =
                standings.stream().flatMap(s -> s.counted().stream()).toList();
        List<String> notes = new ArrayList<>();
        if (!complete) {
            notes.add("The comparison was stopped early; the same command with --resume goes on from these runs.");
        }
        standings.stream()
                .filter(Caveats::isUnaskedAndUnavailable)
                .map(s -> s.contestant().family())
                .distinct()
                .forEach(name -> notes.add("This JVM does not offer " + name + "."));
        if (standings.stream().anyMatch(s -> s.ok() && s.contestant().role() == Role.YARDSTICK)) {
            notes.add("Epsilon frees no memory, so it may set the baseline but is not ranked.");
        }
        addWork(settings, workload, notes);
        addNoise(standings, counted, notes);
        if (counted.stream().anyMatch(run -> run.orZero(Figure.JVMS) > 1)) {
            notes.add("The command starts several JVMs. Times and pauses cover them all; memory is the largest one's,"
                    + " and sites are those of the one that ran longest.");
        }
        standings.stream()
                .filter(s -> s.contestant().role() != Role.EXPERIMENT && s.interval(Figure.PAUSE_CPU_ESTIMATED) != null)
                .map(s -> s.contestant().family())
                .distinct()
                .forEach(name -> notes.add(name + "'s CPU time in pauses is estimated, as one busy thread."));
        if (counted.stream().anyMatch(run -> run.jvm() == null)) {
            notes.add("The program halts its JVM before the agent can write, so the collector's figures are missing.");
        }
        if (counted.stream().map(Trial::jvm).filter(Objects::nonNull).anyMatch(PeakMemory::mapsHeapThrice)) {
            notes.add(
                    "This ZGC maps its heap three times. Its resident memory counts the heap once, unlike top and ps.");
        }
        if (settings.window() instanceof Settings.WholeRun
                && counted.stream().anyMatch(run -> run.orZero(Figure.WALL) < SHORT_RUN_SECONDS)) {
            notes.add("Runs this short are largely start-up and compilation, which hide the collectors' differences.");
        }
        addAgentTime(settings, counted, notes);
        return notes;
    }

    /** Whoever checks a short run with {@code time} will find it shorter. */
    private static void addAgentTime(Settings settings, List<Trial> counted, List<String> notes) {
        if (!(settings.window() instanceof Settings.WholeRun) || !new UserCommand(settings.command()).isJava()) {
            return;
        }
        counted.stream()
                .filter(run -> run.orZero(Figure.JVMS) == 1)
                .min(Comparator.comparingDouble(Caveats::outsideWindow))
                .filter(run -> outsideWindow(run) > NOTABLE_AGENT_SHARE * run.orZero(Figure.WALL))
                .ifPresent(run -> notes.add("Each wall time includes at least " + Text.time(outsideWindow(run))
                        + " in which the JVM and the agent start and exit; --marker leaves that out."));
    }

    private static double outsideWindow(Trial run) {
        return run.orZero(Figure.WALL) - run.windowSeconds();
    }

    private static void addWork(Settings settings, Workload workload, List<String> notes) {
        Comparison.Work work = workload.work();
        if (work != null) {
            notes.add("Costs are divided by the work done, as the score " + work.score() + " gives it.");
        } else if (workload.unknown()) {
            notes.add("The overheads hold only if all runs did the same work.");
        } else if (settings.window() instanceof Settings.AfterWarmUp) {
            notes.add("If the program does a fixed amount of work, a faster collector has less of it left after"
                    + " --warmup, which widens the differences; --marker avoids that.");
        }
    }

    private static void addNoise(List<Standing> standings, List<Trial> counted, List<String> notes) {
        int repeats = standings.stream().mapToInt(Standing::repeats).sum();
        long disturbed = counted.stream().filter(Trial::disturbed).count();
        if (repeats > 0) {
            notes.add("Runs repeated because other processes or the hypervisor took CPU time: " + repeats + ".");
        }
        if (disturbed > 0) {
            notes.add("Runs that count although other processes or the hypervisor disturbed them: " + disturbed + " of "
                    + counted.size() + ". Use a quieter machine before relying on small differences.");
        }
    }
}
