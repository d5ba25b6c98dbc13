package dev.barrierscope.barrier;

import dev.barrierscope.model.Messages;
import dev.barrierscope.runtime.Lanes;
import dev.barrierscope.runtime.Queue;
import dev.barrierscope.vm.ArrayLayout;
import dev.barrierscope.vm.CompilerTables;
import dev.barrierscope.vm.Memory;
import dev.barrierscope.vm.MissingSymbol;
import dev.barrierscope.vm.VmTables;
import org.jspecify.annotations.Nullable;

/** Where each thread keeps G1's two queues. */
record G1Queues(@Nullable Queue satb, @Nullable Queue cards) {
    private static final int EXPERIMENTS = 8;
    private static final int STORES = 3;

    /** Twice the largest card, in elements of the smallest size. */
    private static final int STRIDE = 512;

    static G1Queues find(VmTables tables, Messages messages) {
        Queue cards = null;
        long cardIndex = 0;
        try {
            tables.get("G1CardTable::g1_young_gen"); // It went when the card queue did.
            cardIndex = cardIndexByExperiment(tables);
            cards = new QueueLayout(tables).cards(cardIndex);
        } catch (MissingSymbol e) {
            messages.reduced("G1's card enqueues are left out: " + e.getMessage());
        }
        try {
            QueueLayout layout = new QueueLayout(tables);
            long index = cards != null
                    ? layout.satbIndexBefore(cardIndex)
                    : CompilerTables.find("G1ThreadLocalData")
                            .offset("G1ThreadLocalData::satb_mark_queue_index_offset", tables.get("Thread"));
            return new G1Queues(layout.satb(index, "G1SATBBufferSize"), cards);
        } catch (MissingSymbol e) {
            messages.reduced("G1's SATB paths are left out: " + e.getMessage());
            return new G1Queues(null, cards);
        }
    }

    /** Dirties cards of an old array, and looks for the one word in this thread that falls with each. */
    private static long cardIndexByExperiment(VmTables tables) throws MissingSymbol {
        long regionBytes = Memory.longAt(tables.get("G1HeapRegion::GrainBytes", "HeapRegion::GrainBytes"));
        // More than half a region is humongous, and so old from the start.
        Object[] old = new Object[(int) (regionBytes / 2 / ArrayLayout.REFERENCE_BYTES) + 1];
        int words = (int) (tables.get("Thread::_tlab") / Long.BYTES); // The collector's data comes before the TLAB.
        for (int experiment = 0; experiment < EXPERIMENTS; experiment++) {
            // One is spoilt by a pause, a full buffer, or the JIT leaving out the barrier.
            int word = fallingWord(old, experiment * (STORES + 1), words);
            if (word >= 0) {
                return (long) word * Long.BYTES;
            }
        }
        throw new MissingSymbol("the self-check of the card queue failed");
    }

    private static int fallingWord(Object[] old, int firstCard, int words) {
        long thread = Lanes.javaThread();
        long[] before = new long[words];
        old[firstCard * STRIDE] = before; // The thread has no buffer until its first enqueue.
        for (int word = 0; word < words; word++) {
            before[word] = Memory.longAt(thread + (long) word * Long.BYTES);
        }
        for (int i = 1; i <= STORES; i++) {
            old[(firstCard + i) * STRIDE] = before;
        }
        int found = -1;
        for (int word = 0; word < words; word++) {
            if (before[word] - Memory.longAt(thread + (long) word * Long.BYTES) == STORES * Long.BYTES) {
                found = found == -1 ? word : -2;
            }
        }
        return found;
    }
}
