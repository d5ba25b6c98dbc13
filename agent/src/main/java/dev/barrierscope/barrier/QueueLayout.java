package dev.barrierscope.barrier;

import dev.barrierscope.runtime.Lanes;
import dev.barrierscope.runtime.Queue;
import dev.barrierscope.runtime.Timings;
import dev.barrierscope.vm.Memory;
import dev.barrierscope.vm.MissingSymbol;
import dev.barrierscope.vm.VmTables;

/** HotSpot's {@code PtrQueue}, from which G1's two queues and Shenandoah's one derive. */
final class QueueLayout {
    private final VmTables tables;
    private final long index;
    private final long buffer;

    QueueLayout(VmTables tables) throws MissingSymbol {
        this.tables = tables;
        index = tables.get("PtrQueue::_index", "SATBMarkQueue::_index");
        buffer = tables.get("PtrQueue::_buf", "SATBMarkQueue::_buf");
    }

    /** The SATB queue whose index is at this offset in each thread. */
    Queue satb(long indexOffset, String capacityFlag) throws MissingSymbol {
        long active = indexOffset - index + tables.get("SATBMarkQueue::_active");
        if (Byte.toUnsignedInt(Memory.byteAt(Lanes.javaThread() + active)) > 1) {
            throw new MissingSymbol("the self-check of the SATB queue failed");
        }
        return checked(indexOffset, active, capacityFlag, Timings.SATB_BUFFER_FULL);
    }

    Queue cards(long indexOffset) throws MissingSymbol {
        return checked(indexOffset, 0, "G1UpdateBufferSize", Timings.CARD_BUFFER_FULL);
    }

    /** Where the index of G1's SATB queue is, which comes just before its card queue. */
    long satbIndexBefore(long cardIndexOffset) throws MissingSymbol {
        return cardIndexOffset - (tables.get("SATBMarkQueue::_active") + Long.BYTES) / Long.BYTES * Long.BYTES;
    }

    private Queue checked(long indexOffset, long active, String capacityFlag, int event) throws MissingSymbol {
        long capacity = (long) tables.intFlag(capacityFlag) * Long.BYTES;
        if (capacity >= Queue.MOST_BYTES) {
            throw new MissingSymbol(capacityFlag + " is too large");
        }
        if (capacity <= Long.BYTES) {
            throw new MissingSymbol(capacityFlag + " is 1, with which the queue's index never moves");
        }
        long now = Memory.longAt(Lanes.javaThread() + indexOffset);
        if (now < 0 || now > capacity || now % Long.BYTES != 0) {
            throw new MissingSymbol("the self-check of a queue's index failed");
        }
        return new Queue(0, indexOffset, indexOffset - index + buffer, active, Long.BYTES, capacity, event);
    }
}
