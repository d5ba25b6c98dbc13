package dev.barrierscope.agent;

import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.options.Options;
import dev.barrierscope.vm.ExitHook;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** Starts and ends measurements, one at a time. The launcher and the JMH profiler reach its public methods by name. */
public final class Agent {
    private static final long START_PATIENCE_MILLIS = 600_000;
    private static final long EXIT_PATIENCE_MILLIS = 60_000;

    private static volatile @Nullable Session session;
    private static boolean hasExitHook;

    /** Each attach brings another, and each one that is used keeps native memory for good. */
    private static @Nullable Instrumentation firstInstrumentation;

    private Agent() {}

    public static void premain(String text, Instrumentation instrumentation) {
        boolean strict = Options.asksForStrict(text);
        boolean asAsked = false;
        try {
            Console console = new Console();
            Session started = start(Options.parse(text), instrumentation, console, false);
            // Opening the outputs beside main would race with a program that fills its heap or installs a security
            // manager.
            started.await(Session.Stage.OPEN, START_PATIENCE_MILLIS);
            asAsked = !strict || !console.hadProblem();
        } catch (IllegalArgumentException | IllegalStateException refused) {
            Console.print(refused.getMessage()
                    + (strict
                            ? ""
                            : "; the application runs without " + (session == null ? "the agent" : "this copy")));
        } catch (ReflectiveOperationException | RuntimeException | LinkageError | OutOfMemoryError failure) {
            Console.print("could not start: " + failure);
        }
        if (strict && !asAsked) {
            Session refused = session;
            if (refused != null) {
                refused.abandon();
            }
            Console.print("strict=true, so the application is not started");
            Runtime.getRuntime().exit(1);
        }
    }

    /** Serves {@code attach} and {@code detach}, and returns when that is done. */
    public static void agentmain(String argument, Instrumentation instrumentation) {
        AgentThreads.runAndWait(new Requests(argument, instrumentation));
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

    static synchronized Session start(
            Options options, Instrumentation instrumentation, Console console, boolean attached)
            throws ReflectiveOperationException {
        if (session != null) {
            throw new IllegalStateException("the agent is already running in this JVM");
        }
        if (firstInstrumentation == null) {
            firstInstrumentation = instrumentation;
        }
        Measurement measurement = new Measurement(options, firstInstrumentation, console);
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
        Session started = new Session(options, measurement, console, attached);
        session = started;
        try {
            AgentThreads.start("barrierscope", started);
        } catch (OutOfMemoryError noThread) {
            session = null;
            measurement.close(false);
            throw noThread;
        }
        return started;
    }

    static @Nullable Session current() {
        return session;
    }

    /** Lets go of all that an ended measurement holds. */
    static synchronized void forget(Session ended) {
        if (session == ended) {
            session = null;
        }
    }

    private static Session running() {
        Session current = session;
        if (current == null) {
            throw new IllegalStateException("the agent is not running");
        }
        return current;
    }
}
