package dev.barrierscope.rewrite;

import dev.barrierscope.runtime.Allocations;
import dev.barrierscope.runtime.Counters;
import dev.barrierscope.runtime.Lengths;
import dev.barrierscope.runtime.Outlined;
import dev.barrierscope.runtime.Queues;
import dev.barrierscope.runtime.Samples;

/** The runtime's classes that rewritten code names. The JVM asks that code's own loader for them, even in java.lang. */
final class ProbeClasses {
    private static final Class<?>[] ALL = {
        Counters.class, Allocations.class, Lengths.class, Queues.class, Samples.class, Outlined.class
    };

    private ProbeClasses() {}

    /**
     * Returns false for a sandbox that serves only the classes on its list. Otherwise no probe has to run the loader
     * later, where that would be counted, or the heap may be full. Asking while a class is defined takes no lock that the
     * JVM would not take for its superclass, and the JVM remembers the answers.
     */
    static boolean linkIn(ClassLoader loader) {
        try {
            for (Class<?> probes : ALL) {
                Class.forName(probes.getName(), false, loader);
            }
            return true;
        } catch (ClassNotFoundException | RuntimeException | LinkageError refused) {
            return false;
        }
    }
}
