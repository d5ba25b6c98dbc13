package dev.barrierscope.jmh;

import dev.barrierscope.launcher.Launcher;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** Starts the agent in a fork, and has JMH's generated code call in around each measured loop. Not for users. */
public final class ForkAgent {
    private static volatile @Nullable Consumer<Boolean> gate;
    private static @Nullable File jar;

    private ForkAgent() {}

    @SuppressWarnings("unchecked") // The hidden class cannot share a type with this one.
    public static void premain(String options, Instrumentation instrumentation) {
        Launcher.premain(options, instrumentation);
        gate = (Consumer<Boolean>) Hidden.call("Gate", "install", options, instrumentation);
    }

    /** Turns counting on or off for the current thread. */
    public static void count(boolean on) {
        Consumer<Boolean> installed = gate;
        if (installed == null) {
            throw new IllegalStateException("BarrierProfiler needs a fork: run JMH without -f 0");
        }
        installed.accept(on);
    }

    /** A jar that only names this class, which also works where Barrierscope was merged into a benchmarks jar. */
    static synchronized File jar() throws IOException {
        if (jar == null) {
            Manifest manifest = new Manifest();
            Attributes attributes = manifest.getMainAttributes();
            attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
            attributes.putValue("Premain-Class", ForkAgent.class.getName());
            attributes.putValue("Can-Retransform-Classes", "true");
            File file = File.createTempFile("barrierscope-jmh", ".jar");
            file.deleteOnExit();
            new JarOutputStream(new FileOutputStream(file), manifest).close();
            jar = file;
        }
        return jar;
    }
}
