package dev.barrierscope.rewrite;

import dev.barrierscope.runtime.Threads;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;

/** Puts probes into the JVM's classes, present and future, and takes them out again. */
public final class Rewriting {
    private final Instrumentation instrumentation;
    private final SiteRegistry registry;
    private final ProbeTransformer transformer;

    public Rewriting(Instrumentation instrumentation, Scope scope, ProbePlan plan, SiteRegistry registry) {
        this.instrumentation = instrumentation;
        this.registry = registry;
        this.transformer = new ProbeTransformer(scope, plan, registry);
    }

    /** Returns false, with nothing changed, if threads cannot be given their lanes. */
    public boolean start() {
        List<Class<?>> batch = unseen();
        instrumentation.addTransformer(transformer, true);
        batch.add(Thread.class);
        retransform(batch);
        if (!Boolean.TRUE.equals(transformer.hasChanged(Thread.class))) {
            stop();
            return false;
        }
        giveLanesToRunningThreads();
        // The JVM does not show a transformer the classes that it loads itself, nor those that were half loaded.
        for (batch = unseen(); !batch.isEmpty() && retransform(batch); batch = unseen()) {
            giveLanesToRunningThreads();
        }
        return true;
    }

    /** Puts the original bytecode back. Frames that are on a stack keep their probes. */
    public void stop() {
        instrumentation.removeTransformer(transformer);
        List<Class<?>> changed = new ArrayList<>();
        for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
            if (Boolean.TRUE.equals(transformer.hasChanged(loaded))) {
                changed.add(loaded);
            }
        }
        retransform(changed);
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

    /** Returns whether all classes were retransformed. One that the JVM refuses fails its batch, which is then halved. */
    private boolean retransform(List<Class<?>> batch) {
        try {
            if (!batch.isEmpty()) {
                instrumentation.retransformClasses(batch.toArray(new Class<?>[0]));
            }
            return true;
        } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError refused) {
            if (batch.size() == 1) {
                registry.skip(batch.get(0).getName(), "*", "the JVM refused to retransform it: " + refused);
            } else {
                retransform(batch.subList(0, batch.size() / 2));
                retransform(batch.subList(batch.size() / 2, batch.size()));
            }
            return false;
        }
    }

    private static void giveLanesToRunningThreads() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread[] threads = new Thread[root.activeCount() * 2 + 64];
        for (int i = root.enumerate(threads) - 1; i >= 0; i--) {
            Threads.starting(threads[i]);
        }
    }
}
