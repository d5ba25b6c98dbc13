package dev.barrierscope.barrier;

import static dev.barrierscope.barrier.Barrier.bit;
import static dev.barrierscope.model.BarrierPath.CARD_BUFFER_FULL;
import static dev.barrierscope.model.BarrierPath.CARD_DIRTY;
import static dev.barrierscope.model.BarrierPath.CARD_ENQUEUE;
import static dev.barrierscope.model.BarrierPath.CARD_NULL;
import static dev.barrierscope.model.BarrierPath.CARD_SAME_REGION;
import static dev.barrierscope.model.BarrierPath.CARD_YOUNG;
import static dev.barrierscope.model.BarrierPath.SATB_BUFFER_FULL;
import static dev.barrierscope.model.BarrierPath.SATB_ENQUEUE;
import static dev.barrierscope.model.BarrierPath.SATB_INACTIVE;
import static dev.barrierscope.model.BarrierPath.SATB_NULL;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Messages;
import dev.barrierscope.runtime.Lane;
import dev.barrierscope.runtime.Lanes;
import dev.barrierscope.runtime.Queue;
import dev.barrierscope.runtime.Timings;
import dev.barrierscope.stub.misc.Unsafe;
import dev.barrierscope.vm.Memory;
import dev.barrierscope.vm.MissingSymbol;
import dev.barrierscope.vm.Vm;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * G1's barriers before and after a store. No card is ever read, as its memory may be uncommitted: a store that passes
 * every other test and then enqueues nothing has found its card dirty.
 */
final class G1Barrier implements Barrier {
    private final @Nullable Queue satb;
    private final @Nullable Queue cards;
    private final @Nullable G1Regions regions;
    private final Set<BarrierPath> sampledPaths = EnumSet.noneOf(BarrierPath.class);

    G1Barrier(Vm vm, boolean sampled, Messages messages) {
        G1Queues queues = G1Queues.find(vm.tables(), messages);
        satb = queues.satb();
        cards = queues.cards();
        G1Regions found = null;
        try {
            found = sampled ? new G1Regions(vm.tables()) : null;
        } catch (MissingSymbol e) {
            messages.reduced("G1's sampled card paths are left out: " + e.getMessage());
        }
        regions = found;
        if (satb != null) {
            sampledPaths.addAll(List.of(SATB_INACTIVE, SATB_NULL, SATB_ENQUEUE));
        }
        if (regions != null) {
            sampledPaths.addAll(List.of(CARD_SAME_REGION, CARD_NULL));
            sampledPaths.addAll(cards == null ? List.of() : List.of(CARD_YOUNG, CARD_DIRTY, CARD_ENQUEUE));
        }
    }

    @Override
    public List<Observed> queues() {
        List<Observed> queues = new ArrayList<>();
        if (satb != null) {
            queues.add(new Observed(satb, SATB_ENQUEUE, SATB_BUFFER_FULL));
        }
        if (cards != null) {
            queues.add(new Observed(cards, CARD_ENQUEUE, CARD_BUFFER_FULL));
        }
        return queues;
    }

    @Override
    public Set<BarrierPath> sampledPaths() {
        return sampledPaths;
    }

    @Override
    public boolean tellsOldToYoung() {
        return regions != null;
    }

    @Override
    public int beforeStore(long lane, Object holder, long offset, @Nullable Object value) {
        int outcome = satb == null ? 0 : satbPath(satb.isActiveIn(Lanes.javaThread()), holder, offset);
        if (regions == null) {
            return outcome;
        }
        int pauses = Timings.pauses();
        long field = regions.references.addressOf(lane, holder) + offset;
        long target = regions.references.addressOf(lane, value);
        if (regions.areSame(field, target)) {
            outcome |= bit(CARD_SAME_REGION);
        } else if (target == 0) {
            outcome |= bit(CARD_NULL);
        } else if (regions.isYoung(field)) {
            outcome |= bit(CARD_YOUNG);
        } else {
            outcome |= regions.isYoung(target) ? OLD_TO_YOUNG : 0;
            if (cards != null) {
                Unsafe.getUnsafe().putLong(null, lane + Lane.SAMPLE_STATE, cards.indexIn(Lanes.javaThread()));
                outcome |= UNDECIDED;
            }
        }
        return Timings.pauses() == pauses ? outcome : VOID;
    }

    @Override
    public int afterStore(long lane) {
        boolean enqueued =
                cards != null && cards.indexIn(Lanes.javaThread()) != Memory.longAt(lane + Lane.SAMPLE_STATE);
        return bit(enqueued ? CARD_ENQUEUE : CARD_DIRTY);
    }

    /** Shenandoah's barrier before a store makes the same two tests. */
    static int satbPath(boolean marking, Object holder, long offset) {
        return bit(!marking ? SATB_INACTIVE : References.isNull(holder, offset) ? SATB_NULL : SATB_ENQUEUE);
    }
}
