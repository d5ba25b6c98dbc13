package dev.barrierscope.rewrite;

import dev.barrierscope.rewrite.ProbeTransformer.Phase;
import dev.barrierscope.runtime.Threads;
import dev.barrierscope.vm.ThreadGroups;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Puts probes into the JVM's classes, present and future, and takes them out again. Callers take turns. */
public final class Rewriting {
    /** The JVM stops the application once for each batch, for longer the more classes it has. */
    private static final int BATCH = 250;

    private final Instrumentation instrumentation;
    private final SiteRegistry registry;
    private final ProbeClasses probeClasses = new ProbeClasses();
    private final ProbeTransformer transformer;
    private long catchUpCalls;

    public Rewriting(Instrumentation instrumentation, Scope scope, ProbePlan plan, SiteRegistry registry) {
        this.instrumentation = instrumentation;
        this.registry = registry;
        this.transformer = new ProbeTransformer(scope, plan, registry, probeClasses);
    }

    /** Returns false, with nothing changed, if threads cannot be given their lanes. */
    public boolean start() {
        List<Class<?>> loaded = unseen();
        loaded.add(0, Thread.class);
        instrumentation.addTransformer(transformer, true);
        boolean started = false;
        try {
            retransform(loaded);
            if (Boolean.TRUE.equals(transformer.hasChanged(Thread.class))) {
                giveLanesToRunningThreads();
                transformer.enter(Phase.PROBING);
                rewriteUnseen();
                giveLanesToRunningThreads(); // Some were being started by the old code of Thread.
                started = true;
            }
        } finally {
            if (!started) {
                stop();
            }
        }
        return started;
    }

    /**
     * Rewrites the classes that were still half loaded at the start, or that a loader needed to find the probes. Call it
     * once a second; it looks less and less often, since looking takes time in proportion to all classes.
     */
    public void catchUp() {
        boolean hasNewLoader = probeClasses.takeNewKind();
        if (Long.bitCount(++catchUpCalls) == 1 || hasNewLoader) {
            rewriteUnseen();
        }
    }

    /** For a JVM that is ending: the classes that writing the results loads need no probes. */
    public void leaveNewClasses() {
        transformer.enter(Phase.RESTORING);
    }

    /** Puts the original bytecode back. Frames that are on a stack keep their probes. */
    public void stop() {
        transformer.enter(Phase.RESTORING);
        try {
            // More than once, for the classes that had their probes but were not yet defined.
            for (List<Class<?>> changed = changed(); !changed.isEmpty(); changed = changed()) {
                retransform(changed);
                for (Class<?> restored : changed) {
                    transformer.leave(restored);
                }
            }
        } finally {
            instrumentation.removeTransformer(transformer);
            Threads.endSolos();
        }
    }

    /** The JVM does not show a transformer the classes that it loads itself, so this may take several rounds. */
    private void rewriteUnseen() {
        for (List<Class<?>> unseen = unseen(); !unseen.isEmpty(); unseen = unseen()) {
            retransform(unseen);
            for (Class<?> tried : unseen) {
                if (transformer.hasChanged(tried) == null) {
                    transformer.leave(tried);
                }
            }
        }
    }

    private List<Class<?>> unseen() {
        List<Class<?>> unseen = new ArrayList<>();
        for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
            if (instrumentation.isModifiableClass(loaded)
                    && transformer.wants(loaded)
                    && transformer.hasChanged(loaded) == null) {
                unseen.add(loaded);
            }
        }
        return unseen;
    }

    private List<Class<?>> changed() {
        List<Class<?>> changed = new ArrayList<>();
        for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
            if (Boolean.TRUE.equals(transformer.hasChanged(loaded))) {
                changed.add(loaded);
            }
        }
        return changed;
    }

    private void retransform(List<Class<?>> classes) {
        for (int from = 0; from < classes.size(); from += BATCH) {
            retransformBatch(classes.subList(from, Math.min(from + BATCH, classes.size())));
        }
    }

    /** One class that the JVM refuses fails its batch, which is then halved. */
    private void retransformBatch(List<Class<?>> batch) {
        try {
            instrumentation.retransformClasses(batch.toArray(new Class<?>[0]));
        } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError refused) {
            if (batch.size() == 1) {
                registry.skip(batch.get(0).getName(), "*", "the JVM refused to retransform it: " + refused);
                transformer.leave(batch.get(0));
            } else {
                retransformBatch(batch.subList(0, batch.size() / 2));
                retransformBatch(batch.subList(batch.size() / 2, batch.size()));
            }
        }
    }

    /** The platform threads. */
    public static List<Thread> runningThreads() {
        ThreadGroup root = ThreadGroups.root();
        Thread[] threads = new Thread[root.activeCount() * 2 + 64];
        return List.of(Arrays.copyOf(threads, root.enumerate(threads)));
    }

    private static void giveLanesToRunningThreads() {
        for (Thread thread : runningThreads()) {
            Threads.starting(thread);
        }
    }
}
