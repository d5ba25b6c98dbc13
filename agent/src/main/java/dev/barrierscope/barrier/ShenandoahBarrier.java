package dev.barrierscope.barrier;

import static dev.barrierscope.model.BarrierPath.LOAD_FAST;
import static dev.barrierscope.model.BarrierPath.LOAD_SLOW;
import static dev.barrierscope.model.BarrierPath.SATB_BUFFER_FULL;
import static dev.barrierscope.model.BarrierPath.SATB_ENQUEUE;
import static dev.barrierscope.model.BarrierPath.SATB_INACTIVE;
import static dev.barrierscope.model.BarrierPath.SATB_NULL;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Messages;
import dev.barrierscope.runtime.Lanes;
import dev.barrierscope.runtime.Queue;
import dev.barrierscope.vm.CompilerTables;
import dev.barrierscope.vm.Memory;
import dev.barrierscope.vm.MissingSymbol;
import dev.barrierscope.vm.Vm;
import dev.barrierscope.vm.VmTables;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Shenandoah's barriers, each of which its mode may switch off. They test a byte of state in the thread first. */
final class ShenandoahBarrier implements Barrier {
    private static final int HAS_FORWARDED = 1;
    private static final int MARKING = 2;

    private final boolean marksCards;
    private final Set<BarrierPath> sampledPaths = EnumSet.noneOf(BarrierPath.class);
    private long state;
    private @Nullable Queue satb;
    private @Nullable CollectionSet collectionSet;

    ShenandoahBarrier(Vm vm, Messages messages) {
        VmTables tables = vm.tables();
        marksCards = tables.isOn("ShenandoahCardBarrier");
        try {
            state = stateOffset(tables);
        } catch (MissingSymbol e) {
            messages.reduced("Shenandoah's SATB paths and slow loads are left out: " + e.getMessage());
            return;
        }
        try {
            if (tables.isOn("ShenandoahSATBBarrier")) {
                satb = new QueueLayout(tables).satb(state + Long.BYTES, "ShenandoahSATBBufferSize");
                sampledPaths.addAll(List.of(SATB_INACTIVE, SATB_NULL, SATB_ENQUEUE));
            }
        } catch (MissingSymbol e) {
            messages.reduced("Shenandoah's SATB paths are left out: " + e.getMessage());
        }
        try {
            if (tables.isOn("ShenandoahLoadRefBarrier")) {
                collectionSet = new CollectionSet(tables);
                sampledPaths.addAll(List.of(LOAD_FAST, LOAD_SLOW));
            }
        } catch (MissingSymbol e) {
            messages.reduced("Shenandoah's slow loads are left out: " + e.getMessage());
        }
    }

    @Override
    public List<Observed> queues() {
        return satb == null ? List.of() : List.of(new Observed(satb, SATB_ENQUEUE, SATB_BUFFER_FULL));
    }

    @Override
    public boolean marksCards() {
        return marksCards;
    }

    @Override
    public Set<BarrierPath> sampledPaths() {
        return sampledPaths;
    }

    @Override
    public int beforeStore(long lane, Object holder, long offset, @Nullable Object value) {
        return satb == null ? 0 : G1Barrier.satbPath(isInState(MARKING), holder, offset);
    }

    @Override
    public boolean isSlowLoad(Object holder, long offset) {
        return collectionSet != null && isInState(HAS_FORWARDED) && collectionSet.holdsValueOf(holder, offset);
    }

    private boolean isInState(int bit) {
        return (Memory.byteAt(Lanes.javaThread() + state) & bit) != 0;
    }

    /** The state opens the part of a thread that belongs to its collector, as the SATB queue does under G1. */
    private static long stateOffset(VmTables tables) throws MissingSymbol {
        CompilerTables compiler = CompilerTables.find("ShenandoahThreadLocalData", "G1ThreadLocalData");
        long limit = tables.get("Thread");
        String named = "ShenandoahThreadLocalData::gc_state_offset";
        return compiler.offset(compiler.has(named) ? named : "G1ThreadLocalData::satb_mark_queue_index_offset", limit);
    }

    /** The regions that are being evacuated. Their descriptors are never freed. */
    private static final class CollectionSet {
        private final References references;
        private final long regions;
        private final long count;
        private final long shift;
        private final long state;
        private final long chosen;
        private final long chosenAndPinned;

        CollectionSet(VmTables tables) throws MissingSymbol {
            references = new References(tables);
            long heap = tables.pointer("Universe::_collectedHeap");
            regions = Memory.longAt(heap + tables.get("ShenandoahHeap::_regions"));
            count = Memory.longAt(heap + tables.get("ShenandoahHeap::_num_regions"));
            shift = Memory.longAt(tables.get("ShenandoahHeapRegion::RegionSizeBytesShift"));
            state = tables.get("ShenandoahHeapRegion::_state");
            chosen = tables.get("ShenandoahHeapRegion::_cset");
            chosenAndPinned = tables.get("ShenandoahHeapRegion::_pinned_cset");
        }

        boolean holdsValueOf(Object holder, long offset) {
            long index = (references.addressIn(holder, offset) - references.heapStart) >>> shift;
            if (index >= count) {
                return false;
            }
            int now = Memory.intAt(Memory.longAt(regions + index * Long.BYTES) + state);
            return now == chosen || now == chosenAndPinned;
        }
    }
}
