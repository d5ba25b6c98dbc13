package dev.barrierscope.rewrite;

import static dev.barrierscope.runtime.Fingerprint.mix;

import dev.barrierscope.runtime.Counters;
import dev.barrierscope.runtime.Lanes;
import dev.barrierscope.runtime.PlainClasses;
import dev.barrierscope.runtime.Solo;
import dev.barrierscope.runtime.Timings;
import dev.barrierscope.runtime.Tlab;
import java.lang.instrument.ClassFileTransformer;
import java.lang.ref.WeakReference;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Rewrites the classes in scope as the JVM loads or retransforms them. It runs on the application's threads, perhaps
 * while a class of {@code java.util} is being loaded, so it keeps to the few JDK classes that its first phase loads.
 */
final class ProbeTransformer implements ClassFileTransformer {
    enum Phase {
        /**
         * Only retransformations are served, which loads what the transformer needs. Were a thread to
         * get here cold while it loads one of those classes, the result would be a ClassCircularityError.
         */
        WARMING,
        PROBING,
        RESTORING
    }

    private final ThreadGroup agentThreads = Thread.currentThread().getThreadGroup();
    private final ProbeClasses probeClasses;
    private final Scope scope;
    private final ProbePlan plan;
    private final SiteRegistry registry;

    /** For each module, the names of the classes seen, and whether they were changed. */
    private final Map<Module, Map<String, Boolean>> seen = new WeakHashMap<>();

    private volatile Phase phase = Phase.WARMING;

    ProbeTransformer(Scope scope, ProbePlan plan, SiteRegistry registry, ProbeClasses probeClasses) {
        this.probeClasses = probeClasses;
        this.scope = scope;
        this.plan = plan;
        this.registry = registry;
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        Phase now = phase;
        if (redefined != null && Thread.currentThread().getThreadGroup() == agentThreads) {
            byte[] whole = ParameterNames.restore(redefined, classFile);
            byte[] probed = now == Phase.RESTORING
                    ? null
                    : transformInScope(module, loader, name, whole != null ? whole : classFile);
            return probed != null ? probed : whole;
        }
        if (now == Phase.RESTORING || (now == Phase.WARMING && redefined == null)) {
            return null;
        }
        long lane = Lanes.mute();
        if (lane == Lanes.DISCARD) {
            return transformInScope(module, loader, name, classFile);
        }
        long allocated = Long.MAX_VALUE;
        try {
            allocated = Tlab.allocatedBy(Lanes.javaThread());
            return transformInScope(module, loader, name, classFile);
        } finally {
            Lanes.countIn(lane);
            Counters.add(lane, Timings.AGENT_BYTES, Math.max(0, Tlab.allocatedBy(Lanes.javaThread()) - allocated));
        }
    }

    void enter(Phase next) {
        phase = next;
    }

    /** Records that the class has no probes, and is not to be tried again. */
    void leave(Class<?> loaded) {
        remember(loaded.getModule(), loaded.getName(), false);
    }

    boolean wants(Class<?> loaded) {
        return scope.covers(loaded.getModule(), loaded.getClassLoader(), loaded.getName());
    }

    /** Null if this transformer has not seen the class. */
    synchronized @Nullable Boolean hasChanged(Class<?> loaded) {
        Map<String, Boolean> names = seen.get(loaded.getModule());
        return names == null ? null : names.get(loaded.getName());
    }

    private byte @Nullable [] transformInScope(
            Module module, @Nullable ClassLoader loader, @Nullable String name, byte[] classFile) {
        String className = (name != null ? name : new ClassReader(classFile).getClassName()).replace('/', '.');
        byte[] rewritten = null;
        if (ThreadHook.THREAD.equals(name)) {
            rewritten = ThreadHook.insert(classFile);
        } else if (!scope.covers(module, loader, className)) {
            return null;
        } else {
            try {
                rewritten = rewrite(module, loader, className, classFile);
            } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
                registry.skip(className, "*", "could not be rewritten: " + failure);
            }
        }
        remember(module, className, rewritten != null);
        return rewritten;
    }

    private byte @Nullable [] rewrite(Module module, @Nullable ClassLoader loader, String className, byte[] classFile) {
        Entry entry = new Entry(loader, className);
        ClassRewriter rewriter = new ClassRewriter(classFile, plan, entry);
        byte[] rewritten = rewriter.rewrite();
        PlainClasses.set(module, className, rewriter.hasPlainConstructors());
        if (rewritten != null && entry.probed != null) {
            registry.add(entry.probed);
        }
        return rewritten;
    }

    private synchronized void remember(Module module, String className, boolean changed) {
        Map<String, Boolean> names = seen.get(module);
        if (names == null) {
            names = new HashMap<>();
            seen.put(module, names);
        }
        names.put(className, changed);
    }

    /** One class's dealings with the id space and the registry. */
    private final class Entry implements ClassRewriter.Ledger {
        private final @Nullable ClassLoader classLoader;
        private final Module loader;
        private final String className;

        @Nullable
        ProbedClass probed;

        Entry(@Nullable ClassLoader classLoader, String className) {
            this.classLoader = classLoader;
            this.loader = classLoader == null ? Object.class.getModule() : classLoader.getUnnamedModule();
            this.className = className;
        }

        @Override
        public int reserve(int ids, List<ProbedSite> sites) {
            if (classLoader != null && !probeClasses.linkIn(classLoader)) {
                skipped("*", "has a class loader that refuses the probes' classes");
                return -1;
            }
            int first = IdSpace.INSTANCE.reserve(loader, fingerprint(ids, sites), ids);
            if (first < 0) {
                registry.ranOutOfIds();
                skipped("*", "would pass the limit of sites");
            } else if (loader == Object.class.getModule()) {
                Solo.share(first, ids); // The agent runs this code too, and could not mute a constant lane.
            }
            probed = new ProbedClass(first, ids, List.copyOf(sites), new WeakReference<>(loader));
            return first;
        }

        @Override
        public void skipped(String method, String reason) {
            registry.skip(className, method, reason);
        }

        /** The same for two rewritings only if each id means the same in both. */
        private long fingerprint(int ids, List<ProbedSite> sites) {
            long hash = mix(ids, className);
            for (ProbedSite site : sites) {
                hash = mix(mix(mix(hash, site.hashCode()), site.type.hashCode()), site.op.hashCode());
                hash = mix(
                        mix(mix(hash, site.field == null ? 0 : site.field.hashCode()), site.details),
                        site.detail.hashCode());
                if (site.target != null) {
                    hash = mix(
                            mix(hash, site.target.owner().hashCode()),
                            site.target.descriptor().hashCode());
                }
                for (int term : site.terms) {
                    hash = mix(hash, term);
                }
            }
            return hash;
        }
    }
}
