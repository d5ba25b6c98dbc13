package dev.barrierscope.compare;

import dev.barrierscope.compare.Schedule.Turn;
import dev.barrierscope.model.Comparison;
import dev.barrierscope.model.ComparisonResult.Status;
import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.report.Page;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.channels.ClosedByInterruptException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Conducts one comparison. An interrupt ends it early, with a report on the runs that were finished. */
public final class Comparer {
    static final String PAGE = "report.html";

    /** How much longer a run with probes is expected to take, and how much longer it may. */
    private static final double PROBES_EXPECTED = 2.5;

    private static final double PROBES_ALLOWED = 5;

    private final Settings settings;
    private final PrintWriter out;
    private final PrintWriter progress;

    public Comparer(Settings settings, PrintWriter out, PrintWriter progress) {
        this.settings = settings;
        this.out = out;
        this.progress = progress;
    }

    /** Returns whether the comparison was finished, with a result for at least one contestant. */
    public boolean run() throws IOException {
        // Before the journal, which clears the folder of an earlier comparison.
        new UserCommand(settings.command()).checkStartable();
        try (Journal journal = Journal.open(settings);
                Runner runner = new Runner(settings)) {
            Survey survey = survey(journal, runner);
            Lineup lineup = new Lineup(settings, survey);
            boolean complete = compete(lineup, survey, journal, runner);
            Comparison comparison = new Analysis(settings, lineup.contestants(), journal.trials())
                    .comparison(journal.startMillis(), complete, lineup.notes());
            publish(comparison);
            return complete && comparison.results().stream().anyMatch(result -> result.status() == Status.OK);
        } catch (InterruptedException | ClosedByInterruptException e) {
            progress.println("Stopped in the first run.");
            return false;
        }
    }

    private Survey survey(Journal journal, Runner runner) throws IOException, InterruptedException {
        Survey survey = journal.survey();
        if (survey == null) {
            progress.println("First run, discarded: it warms up, and shows the flags, the heap and the time needed.");
            Duration timeout = settings.timeout();
            survey = runner.survey(timeout == null ? Double.POSITIVE_INFINITY : timeout.toMillis() / 1e3);
            journal.add(survey);
            if (!survey.run().ok()) {
                progress.println("The command as it is " + outcome(survey.run()));
            }
        }
        return survey;
    }

    /** Makes the runs that are still missing, and returns false if it was interrupted. */
    private boolean compete(Lineup lineup, Survey survey, Journal journal, Runner runner) throws IOException {
        Schedule schedule = new Schedule(lineup.contestants(), settings.rounds(), journal.startMillis());
        List<Trial> done = journal.trials();
        List<Turn> turns = schedule.remaining(done);
        lineup.notes().forEach(progress::println);
        if (turns.isEmpty()) {
            progress.println("No run is left to make.");
        } else {
            progress.println("Expected time: about " + timeFor(turns, survey, done) + " for " + turns.size()
                    + (done.isEmpty() ? " runs." : " more runs, after the " + done.size() + " that were kept."));
        }
        try {
            while (!turns.isEmpty()) {
                Turn turn = turns.get(0);
                Trial trial =
                        runner.run(turn.contestant(), turn.round(), stem(turn, done), timeout(turn, survey), List.of());
                journal.add(trial);
                turns = schedule.remaining(done);
                progress.println("[" + done.size() + "/" + (done.size() + turns.size()) + "] " + title(turn) + ": "
                        + outcome(trial) + (turns.isEmpty() ? "" : "; " + timeFor(turns, survey, done) + " left"));
            }
        } catch (InterruptedException | ClosedByInterruptException e) {
            Thread.interrupted(); // Or no file could be written.
            return false;
        }
        journal.finish();
        return true;
    }

    private void publish(Comparison comparison) throws IOException {
        JsonFiles.write(settings.out().resolve(Comparison.FILE_NAME), comparison);
        JsonFiles.replace(settings.out().resolve(PAGE), Page.of(comparison));
        progress.println("Wrote " + Comparison.FILE_NAME + " and " + PAGE + " to " + settings.out());
        TextReport.lines(comparison, settings.out()).forEach(out::println);
        out.flush();
    }

    /** Unless told, generous enough for a slow collector, but not for one that thrashes without end. */
    private double timeout(Turn turn, Survey survey) {
        Duration asked = settings.timeout();
        double seconds = asked != null
                ? asked.toMillis() / 1e3
                : survey.run().ok() ? 60 + 10 * survey.run().elapsedSeconds() : Double.POSITIVE_INFINITY;
        return turn.round() == Trial.EXPLAINING ? seconds * PROBES_ALLOWED : seconds;
    }

    private static String timeFor(List<Turn> turns, Survey survey, List<Trial> done) {
        double anyones = done.stream()
                .filter(run -> run.round() > 0 && run.ok())
                .mapToDouble(Trial::elapsedSeconds)
                .average()
                .orElse(survey.run().elapsedSeconds());
        double seconds = 0;
        for (Turn turn : turns) {
            double usual = done.stream()
                    .filter(run -> run.round() > 0
                            && run.contestant().equals(turn.contestant().name()))
                    .mapToDouble(Trial::elapsedSeconds)
                    .average()
                    .orElse(anyones);
            seconds += turn.round() == Trial.EXPLAINING ? usual * PROBES_EXPECTED + 1 : usual;
        }
        return Text.duration(Math.ceil(seconds));
    }

    private static String title(Turn turn) {
        return turn.contestant().name()
                + (turn.round() == Trial.EXPLAINING ? " with probes" : ", round " + turn.round())
                + (turn.repeat() ? " again" : "");
    }

    private String outcome(Trial trial) {
        return trial.ok()
                ? Text.time(trial.orZero(Figure.WALL)) + (trial.round() > 0 && trial.disturbed() ? ", disturbed" : "")
                : trial.failure() + " (" + settings.out().resolve(String.valueOf(trial.file())) + ")";
    }

    /** A file name for a run, unique by its number. */
    private static String stem(Turn turn, List<Trial> done) {
        String name = turn.contestant().name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        return (done.size() + 1) + "-" + name.substring(0, Math.min(name.length(), 60));
    }
}
