package dev.barrierscope.collect;

import dev.barrierscope.barrier.Barrier;
import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.rewrite.ProbedSite;
import dev.barrierscope.rewrite.SiteRegistry;
import dev.barrierscope.runtime.Counters;
import dev.barrierscope.runtime.Listener;
import dev.barrierscope.runtime.Samples;
import dev.barrierscope.runtime.Timings;
import dev.barrierscope.stub.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Serves the probes' slow paths: classifies sampled accesses, and takes stack traces. */
final class Sampler implements Listener {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final int PATHS = BarrierPath.values().length;
    private static final int STORE_SLOW = Barrier.bit(BarrierPath.STORE_SLOW);

    private final SiteRegistry registry;
    private final Barrier barrier;
    private final @Nullable Slots slots;
    private final Stacks stacks;
    private final boolean timesStores;

    /** Without slots, nothing is sampled. */
    Sampler(SiteRegistry registry, Barrier barrier, @Nullable Slots slots, Stacks stacks) {
        this.registry = registry;
        this.barrier = barrier;
        this.slots = slots;
        this.stacks = stacks;
        this.timesStores = barrier.sampledPaths().contains(BarrierPath.STORE_SLOW);
    }

    @Override
    public @Nullable Class<?> classOf(int site) {
        SiteRegistry.Lookup lookup = registry.lookup(site);
        Module module = lookup == null ? null : lookup.owner().loader().get();
        if (lookup == null || module == null || lookup.site().target == null) {
            return null;
        }
        try {
            return Class.forName(lookup.site().type, false, module.getClassLoader());
        } catch (ClassNotFoundException | LinkageError | SecurityException e) {
            return null; // The instruction itself gets to report that.
        }
    }

    @Override
    public void slowEvent(long lane, int event) {
        stacks.offerTimed(lane, event);
    }

    @Override
    public void sampleLoad(long lane, @Nullable Object handle, @Nullable Object holder, long position, int site) {
        long offset = offset(handle, holder, position, site);
        if (holder == null || offset == Slots.NONE) {
            return;
        }
        Counters.add(lane, site + ProbedSite.LOAD_SAMPLES, 1);
        if (barrier.isSlowLoad(holder, offset)) {
            // The same load, made here, takes the slow path in place of the program's and heals the field as it would.
            int pauses = Timings.pauses();
            long start = System.nanoTime();
            boolean hasValue = UNSAFE.getReferenceVolatile(holder, offset) != null;
            long nanos = System.nanoTime() - start;
            if (hasValue) { // Also keeps the JIT from dropping the load.
                Timings.time(lane, Timings.LOAD_SLOW, nanos, pauses);
            }
            Counters.add(lane, site + ProbedSite.SLOW_LOAD_SAMPLES, 1);
            stacks.offer(lane, Timings.LOAD_SLOW, Samples.LOAD_INTERVAL);
        }
    }

    @Override
    public boolean sampleStore(
            long lane,
            @Nullable Object handle,
            @Nullable Object holder,
            long position,
            @Nullable Object value,
            int site) {
        long offset = offset(handle, holder, position, site);
        if (holder == null || offset == Slots.NONE || isRefused(holder, value)) {
            return false;
        }
        int outcome = barrier.beforeStore(lane, holder, offset, value);
        if (outcome == Barrier.VOID) {
            return false;
        }
        Counters.add(lane, site + ProbedSite.SAMPLES, 1);
        tally(lane, site, outcome);
        if ((outcome & Barrier.OLD_TO_YOUNG) != 0) {
            Counters.add(lane, site + ProbedSite.OLD_TO_YOUNG, 1);
        }
        if (UNSAFE.getReference(holder, offset) == value) {
            Counters.add(lane, site + ProbedSite.SAME_VALUE, 1);
        }
        if ((outcome & STORE_SLOW) != 0) {
            stacks.offer(lane, Timings.STORE_SLOW, Samples.STORE_INTERVAL);
        }
        return (outcome & (Barrier.UNDECIDED | STORE_SLOW)) != 0;
    }

    @Override
    public void afterStore(long lane, int site, long nanos, long pausesBefore) {
        if (timesStores) {
            Timings.time(lane, Timings.STORE_SLOW, nanos, pausesBefore);
        } else {
            tally(lane, site, barrier.afterStore(lane));
        }
    }

    private long offset(@Nullable Object handle, @Nullable Object holder, long position, int site) {
        return slots == null || holder == null ? Slots.NONE : slots.offset(handle, holder, position, site);
    }

    private static boolean isRefused(Object holder, @Nullable Object value) {
        return value != null
                && holder instanceof Object[]
                && !holder.getClass().getComponentType().isInstance(value);
    }

    private static void tally(long lane, int site, int outcome) {
        for (int path = 0; path < PATHS; path++) {
            if ((outcome & (1 << path)) != 0) {
                Counters.add(lane, site + ProbedSite.SAMPLED_PATHS + path, 1);
            }
        }
    }
}
