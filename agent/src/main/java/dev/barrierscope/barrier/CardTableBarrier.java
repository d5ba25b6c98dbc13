package dev.barrierscope.barrier;

import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Messages;
import dev.barrierscope.runtime.Timings;
import dev.barrierscope.vm.Memory;
import dev.barrierscope.vm.MissingSymbol;
import dev.barrierscope.vm.Vm;
import dev.barrierscope.vm.VmTables;
import org.jspecify.annotations.Nullable;

/** Serial's and Parallel's barrier, which has one path: it marks the card. */
final class CardTableBarrier implements Barrier {
    private final @Nullable Young young;

    CardTableBarrier(Vm vm, boolean sampled, Messages messages) {
        Young found = null;
        try {
            found = sampled ? Young.find(vm.tables(), vm.collector()) : null;
        } catch (MissingSymbol e) {
            messages.reduced("old-to-young stores are left out: " + e.getMessage());
        }
        young = found;
    }

    @Override
    public boolean marksCards() {
        return true;
    }

    @Override
    public boolean tellsOldToYoung() {
        return young != null;
    }

    @Override
    public int beforeStore(long lane, Object holder, long offset, @Nullable Object value) {
        if (young == null) {
            return 0;
        }
        int pauses = Timings.pauses();
        boolean oldToYoung = young.holds(lane, value) && !young.holds(lane, holder);
        return Timings.pauses() != pauses ? VOID : oldToYoung ? OLD_TO_YOUNG : 0;
    }

    /** The addresses of the young generation's start and of its size in words. */
    private record Young(References references, long start, long words) {
        static Young find(VmTables tables, Collector collector) throws MissingSymbol {
            long reserved = collector == Collector.PARALLEL
                    ? tables.pointer("ParallelScavengeHeap::_young_gen") + tables.get("PSYoungGen::_reserved")
                    : Memory.longAt(tables.pointer("Universe::_collectedHeap")
                                    + tables.get("SerialHeap::_young_gen", "GenCollectedHeap::_young_gen"))
                            + tables.get("Generation::_reserved");
            return new Young(
                    new References(tables),
                    reserved + tables.get("MemRegion::_start"),
                    reserved + tables.get("MemRegion::_word_size"));
        }

        boolean holds(long lane, @Nullable Object object) {
            long inside = references.addressOf(lane, object) - Memory.longAt(start);
            return inside >= 0 && inside < Memory.longAt(words) * Long.BYTES;
        }
    }
}
