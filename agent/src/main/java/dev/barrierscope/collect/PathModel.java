package dev.barrierscope.collect;

import dev.barrierscope.barrier.Barrier;
import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Basis;
import dev.barrierscope.options.CountLevel;
import dev.barrierscope.options.Options;
import dev.barrierscope.options.PathMode;
import dev.barrierscope.rewrite.ProbePlan;
import dev.barrierscope.rewrite.ProbePlan.Observe;
import dev.barrierscope.rewrite.ProbePlan.SampleLoads;
import dev.barrierscope.rewrite.ProbePlan.SampleStores;
import dev.barrierscope.runtime.Queue;
import dev.barrierscope.vm.ArrayLayout;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the options and the collector allow together: the probes to insert, and the paths that they will tell. */
final class PathModel {
    final ProbePlan plan;
    final List<Barrier.Observed> queues;
    final Set<BarrierPath> sampledPaths;
    final boolean marksCards;
    final boolean tellsOldToYoung;

    /** Every path that is reported, and how. */
    final Map<BarrierPath, Basis> bases = new EnumMap<>(BarrierPath.class);

    /** The paths that are timed singly. */
    final Set<BarrierPath> timed = EnumSet.noneOf(BarrierPath.class);

    PathModel(Options options, boolean sampled, Barrier barrier) {
        boolean stores = options.paths() != PathMode.OFF && options.count().covers(CountLevel.STORES);
        boolean loads = stores
                && options.count().covers(CountLevel.REFERENCES)
                && barrier.sampledPaths().contains(BarrierPath.LOAD_SLOW);
        queues = stores ? barrier.queues() : List.of();
        sampledPaths = barrier.sampledPaths();
        marksCards = stores && barrier.marksCards();
        tellsOldToYoung = stores && sampled && barrier.tellsOldToYoung();

        if (stores && sampled) {
            for (BarrierPath path : barrier.sampledPaths()) {
                if (loads || (path != BarrierPath.LOAD_FAST && path != BarrierPath.LOAD_SLOW)) {
                    bases.put(path, Basis.SAMPLED);
                }
            }
        } else if (loads) {
            bases.put(BarrierPath.LOAD_SLOW, Basis.SAMPLED);
        }
        for (BarrierPath path : bases.keySet()) {
            if (path.callsRuntime()) {
                timed.add(path);
            }
        }
        for (Barrier.Observed observed : queues) {
            bases.put(observed.enqueue(), Basis.OBSERVED);
            bases.put(observed.bufferFull(), Basis.OBSERVED);
            if (observed.queue().event != Queue.UNTIMED) {
                timed.add(observed.bufferFull());
            }
        }
        if (bases.get(BarrierPath.STORE_SLOW) == Basis.OBSERVED) {
            bases.put(BarrierPath.STORE_FAST, Basis.OBSERVED); // There is no third way.
        }
        if (marksCards) {
            bases.put(BarrierPath.CARD_MARK, Basis.COUNTED);
        }

        boolean followsUp = bases.containsKey(BarrierPath.CARD_DIRTY) || timed.contains(BarrierPath.STORE_SLOW);
        plan = new ProbePlan(
                options.count(),
                queues.isEmpty()
                        ? Observe.NOTHING
                        : barrier.queuesTakeEveryStore() ? Observe.EVERY_STORE : Observe.PLAIN_STORES,
                !stores || !sampled
                        ? SampleStores.NONE
                        : followsUp ? SampleStores.BEFORE_AND_AFTER : SampleStores.BEFORE,
                !loads ? SampleLoads.NONE : sampled ? SampleLoads.ALL : SampleLoads.LONG_ARRAYS,
                ArrayLayout.shapes());
    }
}
