package dev.barrierscope.agent;

import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.options.Options;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** Starts and ends measurements, one at a time. The launcher and the JMH profiler reach its public methods by name. */
public final class Agent {
    private static final long START_PATIENCE_MILLIS = 600_000;
    private static final long EXIT_PATIENCE_MILLIS = 60_000;

    private static volatile @Nullable Session session;
    private static boolean hasExitHook;

    private Agent() {}

    public static void premain(String text, Instrumentation instrumentation) {
        boolean strict = Options.asksForStrict(text);
        boolean asAsked = false;
        try {
            Console console = new Console();
            Session started = start(Options.parse(text), instrumentation, console);
            started.await(strict ? Session.Stage.OPEN : Session.Stage.PROBING, START_PATIENCE_MILLIS);
            asAsked = !strict || (!console.hadProblem() && !started.hasReached(Session.Stage.ENDED));
        } catch (IllegalArgumentException | IllegalStateException refused) {
            Console.print(refused.getMessage()
                    + (strict
                            ? ""
                            : "; the application runs without " + (session == null ? "the agent" : "this copy")));
        } catch (ReflectiveOperationException | RuntimeException | LinkageError failure) {
            Console.print("could not start: " + failure);
        }
        if (strict && !asAsked) {
            Console.print("strict=true, so the application is not started");
            Runtime.getRuntime().exit(1);
        }
    }

    /** Makes the files, the summary and {@link #profileJson} start from zero now. */
    public static void startWindow() {
        Measurement measurement = running().measurement();
        AgentThreads.runAndWait(new Runnable() {
            @Override
            public void run() {
                measurement.startWindow();
            }
        });
    }

    /** The measured window so far, as profile.json holds it. */
    public static String profileJson() {
        Measurement measurement = running().measurement();
        StringBuilder json = new StringBuilder();
        AgentThreads.runAndWait(
                new Runnable() { // Not a lambda: linking one here would be counted.
                    @Override
                    public void run() {
                        JsonFiles.GSON.toJson(measurement.whole().profile(), json);
                    }
                });
        return json.toString();
    }

    private static synchronized Session start(Options options, Instrumentation instrumentation, Console console)
            throws ReflectiveOperationException {
        if (isRunning(session)) {
            throw new IllegalStateException("the agent is already running in this JVM");
        }
        Measurement measurement = new Measurement(options, instrumentation, console);
        if (!hasExitHook) {
            ExitHook.register(measurement.vm(), new Runnable() {
                @Override
                public void run() {
                    Session last = session;
                    if (last != null) {
                        last.stop(true);
                        last.await(Session.Stage.ENDED, EXIT_PATIENCE_MILLIS);
                    }
                }
            });
            hasExitHook = true;
        }
        Session started = new Session(options, measurement, console);
        session = started;
        AgentThreads.start("barrierscope", started);
        return started;
    }

    private static boolean isRunning(@Nullable Session candidate) {
        return candidate != null && !candidate.hasReached(Session.Stage.ENDED);
    }

    private static Session running() {
        Session current = session;
        if (current == null || !isRunning(current)) {
            throw new IllegalStateException("the agent is not running");
        }
        return current;
    }
}
