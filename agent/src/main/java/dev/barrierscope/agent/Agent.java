package dev.barrierscope.agent;

import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.options.Options;
import dev.barrierscope.vm.Vm;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** Starts and ends measurements. The launcher and the JMH profiler reach its public methods by name. */
public final class Agent {
    private static volatile @Nullable Session session;

    private Agent() {}

    public static void premain(String text, Instrumentation instrumentation) throws InterruptedException {
        Options options;
        try {
            options = Options.parse(text);
        } catch (IllegalArgumentException e) {
            Console.print(String.valueOf(e.getMessage()));
            if (Options.asksForStrict(text)) {
                Runtime.getRuntime().halt(1);
            }
            return;
        }
        Console console = new Console();
        Session started =
                new Session(options, new Measurement(options, Vm.open(instrumentation, console), console), console);
        session = started;
        AgentThreads.start("barrierscope", started);
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        AgentThreads.GROUP,
                        () -> {
                            try {
                                started.stop();
                            } catch (InterruptedException e) {
                                Thread.currentThread().interrupt();
                            }
                        },
                        "barrierscope-exit"));
        if (options.strict()) {
            started.awaitOpen();
            if (console.hadProblem()) {
                Runtime.getRuntime().halt(1);
            }
        }
    }

    /** Makes the files, the summary and {@link #profileJson} start from zero now. */
    public static void startWindow() {
        running().measurement().startWindow();
    }

    /** The measured window so far, as profile.json holds it. */
    public static String profileJson() {
        return JsonFiles.GSON.toJson(running().measurement().whole().profile());
    }

    private static Session running() {
        Session current = session;
        if (current == null) {
            throw new IllegalStateException("the agent is not running");
        }
        return current;
    }
}
