package dev.barrierscope.launcher;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;

/** The jar's entry points. Each hands over by name to a class that only {@link ImplLoader} can find. */
public final class Launcher {
    private static final String AGENT = "dev.barrierscope.agent.Agent";

    private static @Nullable ImplLoader loader;

    private Launcher() {}

    public static void premain(@Nullable String options, Instrumentation instrumentation) {
        enter("premain", options, instrumentation);
    }

    public static void agentmain(@Nullable String request, Instrumentation instrumentation) {
        enter("agentmain", request, instrumentation);
    }

    public static void main(String[] args) throws Exception {
        Thread.currentThread().setContextClassLoader(loader());
        load("dev.barrierscope.cli.Main").getMethod("main", String[].class).invoke(null, (Object) args);
    }

    /** One of the jar's hidden classes, for the JMH profiler, which has to live on the class path. */
    public static Class<?> load(String name) throws IOException, URISyntaxException, ClassNotFoundException {
        return loader().loadClass(name);
    }

    /** The jar that this class came from, whatever it is called now. */
    public static File jar() throws URISyntaxException {
        return new File(Launcher.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
    }

    private static void enter(String entry, @Nullable String text, Instrumentation instrumentation) {
        try {
            load(AGENT)
                    .getMethod(entry, String.class, Instrumentation.class)
                    .invoke(null, text == null ? "" : text, instrumentation);
        } catch (Throwable failure) { // Whatever leaves premain ends the JVM.
            Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
            System.err.println("[barrierscope] could not start: " + cause);
        }
    }

    private static synchronized ImplLoader loader() throws IOException, URISyntaxException {
        if (loader == null) {
            loader = new ImplLoader(jar());
        }
        return loader;
    }
}
