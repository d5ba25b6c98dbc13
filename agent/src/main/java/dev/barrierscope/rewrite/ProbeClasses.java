package dev.barrierscope.rewrite;

import dev.barrierscope.runtime.Allocations;
import dev.barrierscope.runtime.Counters;
import dev.barrierscope.runtime.Lengths;
import dev.barrierscope.runtime.Outlined;
import dev.barrierscope.runtime.Queues;
import dev.barrierscope.runtime.Samples;
import java.util.HashSet;
import java.util.Set;

/** The runtime's classes that rewritten code names. The JVM asks that code's own loader for them, even in java.lang. */
final class ProbeClasses {
    private static final Class<?>[] ALL = {
        Counters.class, Allocations.class, Lengths.class, Queues.class, Samples.class, Outlined.class
    };

    private final Set<String> kindsOfLoader = new HashSet<>();
    private boolean hasNewKind;

    /**
     * Returns false for a sandbox that serves only the classes on its list. Otherwise no probe has to run the loader
     * later, where that would be counted, or the heap may be full. Asking while a class is defined takes no lock that the
     * JVM would not take for its superclass, and the JVM remembers the answers.
     */
    boolean linkIn(ClassLoader loader) {
        try {
            for (Class<?> probes : ALL) {
                Class.forName(probes.getName(), false, loader);
            }
            return true;
        } catch (ClassNotFoundException | RuntimeException | LinkageError refused) {
            return false;
        } finally {
            noteKind(loader);
        }
    }

    /** Whether loaders' code has first run since the last call. The transformer is not shown the classes that it loaded. */
    synchronized boolean takeNewKind() {
        boolean was = hasNewKind;
        hasNewKind = false;
        return was;
    }

    private synchronized void noteKind(ClassLoader loader) {
        hasNewKind |= kindsOfLoader.add(loader.getClass().getName());
    }
}
