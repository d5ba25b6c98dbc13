package dev.barrierscope.agent;

import dev.barrierscope.attach.Answer;
import dev.barrierscope.attach.Request;
import dev.barrierscope.options.CountLevel;
import dev.barrierscope.options.Durations;
import dev.barrierscope.options.Options;
import dev.barrierscope.options.Shell;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Carries out {@code attach} and {@code detach} inside the JVM that they name. */
record Requests(String argument, Instrumentation instrumentation) implements Runnable {
    @Override
    public void run() {
        if (!argument.startsWith(Request.FILE_PREFIX)) { // Some other tool has loaded the jar, with plain options.
            String failure =
                    answer(new Request(Request.Action.ATTACH, argument, "")).failure();
            if (failure != null) {
                Console.print(failure);
            }
            return;
        }
        try {
            Path file = Path.of(argument.substring(Request.FILE_PREFIX.length()));
            answer(Request.readFrom(file)).writeTo(file);
        } catch (IOException e) {
            Console.print("cannot answer the attach or detach command: " + e);
        }
    }

    private Answer answer(Request request) {
        try {
            return request.action() == Request.Action.DETACH
                    ? detach()
                    : attach(Options.parse(request.options(), request.directory()));
        } catch (IllegalArgumentException wrongOption) {
            return Answer.failed(String.valueOf(wrongOption.getMessage()));
        } catch (ReflectiveOperationException | RuntimeException | LinkageError | OutOfMemoryError failure) {
            return Answer.failed("the agent failed: " + failure);
        }
    }

    private Answer attach(Options options) throws ReflectiveOperationException {
        Session running = Agent.current();
        if (running != null) {
            return Answer.failed("the agent is already running, "
                    + running.outputs().describe() + "; detach first to start again with other options");
        }
        Console console = new Console();
        Session session = Agent.start(options, instrumentation, console, true);
        session.await(Session.Stage.OPEN, Long.MAX_VALUE);
        if (session.hasFailed() || (options.strict() && console.hadProblem())) {
            session.abandon();
            session.await(Session.Stage.ENDED, Long.MAX_VALUE);
            return new Answer(
                    List.of(),
                    console.printed(),
                    (session.hasFailed() ? "the agent failed" : "strict=true") + ", so nothing is measured");
        }
        List<String> lines = new ArrayList<>();
        lines.add("Attached: " + session.outputs().describe());
        if (options.count() != CountLevel.NONE) {
            lines.add("Methods that are already on a stack keep their old code, and are counted from their next call.");
        }
        if (options.duration() != null) {
            Duration left = options.delay() == null
                    ? options.duration()
                    : options.delay().plus(options.duration());
            lines.add("It ends by itself in " + Durations.format(left) + ". " + whereTheResultsGo(options, session));
        }
        return new Answer(lines, console.printed(), null);
    }

    private static String whereTheResultsGo(Options options, Session session) {
        Path folder = session.outputs().folder();
        if (folder != null) {
            return "Then `java -jar barrierscope.jar report " + Shell.word(folder.toString()) + "` prints the summary.";
        }
        return options.quiet()
                ? "Without out=FOLDER, no results are kept."
                : "The summary then goes to the stderr of that process; out=FOLDER would keep the results.";
    }

    private static Answer detach() {
        Session session = Agent.current();
        if (session == null) {
            return Answer.failed(
                    "the agent is not running: it was never attached, or its measurement has ended; use attach to start one");
        }
        Outputs outputs = session.outputs();
        outputs.keepSummary();
        session.stop(false);
        session.await(Session.Stage.ENDED, Long.MAX_VALUE);
        List<String> lines = new ArrayList<>(outputs.summary());
        if (outputs.hasWritten()) {
            lines.add("Wrote the results to " + outputs.folder());
        }
        String failure = session.hasFailed()
                ? "the agent failed while it was detaching"
                : outputs.folder() != null && !outputs.hasWritten()
                        ? "detached, but the results could not be written to " + outputs.folder()
                        : null;
        if (failure == null) {
            lines.add("Detached. Methods that are already on a stack keep their probes until they return.");
        }
        return new Answer(lines, session.console().printed(), failure);
    }
}
