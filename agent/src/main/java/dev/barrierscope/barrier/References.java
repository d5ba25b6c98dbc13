package dev.barrierscope.barrier;

import dev.barrierscope.runtime.Lane;
import dev.barrierscope.runtime.Threads;
import dev.barrierscope.runtime.Timings;
import dev.barrierscope.stub.misc.Unsafe;
import dev.barrierscope.vm.ArrayLayout;
import dev.barrierscope.vm.Memory;
import dev.barrierscope.vm.MissingSymbol;
import dev.barrierscope.vm.VmTables;
import org.jspecify.annotations.Nullable;

/** Finds the addresses of objects. They are only ever compared and used as indexes, never read from. */
final class References {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final boolean COMPRESSED = ArrayLayout.REFERENCE_BYTES == Integer.BYTES;

    final long heapStart;
    final long heapEnd;

    private final long base;
    private final int shift;

    /** For each lane. Renewed after every pause, so that it is young and storing into it enqueues no card. */
    private final @Nullable Object[][] scratch = new Object[Threads.MOST_LANES + 1][];

    References(VmTables tables) throws MissingSymbol {
        base = COMPRESSED ? Memory.longAt(tables.get("CompressedOops::_base", "CompressedOops::_narrow_oop._base")) : 0;
        shift = COMPRESSED
                ? Memory.intAt(tables.get("CompressedOops::_shift", "CompressedOops::_narrow_oop._shift"))
                : 0;
        long reserved = tables.pointer("Universe::_collectedHeap") + tables.get("CollectedHeap::_reserved");
        heapStart = Memory.longAt(reserved + tables.get("MemRegion::_start"));
        heapEnd = heapStart + Memory.longAt(reserved + tables.get("MemRegion::_word_size")) * Long.BYTES;
        if (!isInHeap(addressIn(new Object[] {this}, ArrayLayout.REFERENCE_BASE))) {
            throw new MissingSymbol("the self-check of object addresses failed");
        }
    }

    /** Whether a field holds null, read without a barrier. */
    static boolean isNull(Object holder, long offset) {
        return COMPRESSED ? UNSAFE.getInt(holder, offset) == 0 : UNSAFE.getLong(holder, offset) == 0;
    }

    /** The address that a field holds, read without a barrier; zero for null. */
    long addressIn(Object holder, long offset) {
        if (!COMPRESSED) {
            return UNSAFE.getLong(holder, offset);
        }
        long narrow = Integer.toUnsignedLong(UNSAFE.getInt(holder, offset));
        return narrow == 0 ? 0 : base + (narrow << shift);
    }

    /** Valid until the next pause. */
    long addressOf(long lane, @Nullable Object object) {
        int number = (int) Memory.longAt(lane + Lane.NUMBER);
        @Nullable Object[] cell = scratch[number];
        if (cell == null || Memory.longAt(lane + Lane.SCRATCH_PAUSES) != Timings.pauses()) {
            UNSAFE.putLong(null, lane + Lane.SCRATCH_PAUSES, Timings.pauses());
            cell = new Object[1];
            scratch[number] = cell;
        }
        cell[0] = object;
        UNSAFE.loadFence(); // The JIT must not pass the stored reference straight to a read of another type.
        long address = addressIn(cell, ArrayLayout.REFERENCE_BASE);
        UNSAFE.loadFence();
        cell[0] = null;
        return address;
    }

    boolean isInHeap(long address) {
        return address >= heapStart && address < heapEnd;
    }
}
