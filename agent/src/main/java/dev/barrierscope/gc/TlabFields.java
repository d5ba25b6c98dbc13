package dev.barrierscope.gc;

import dev.barrierscope.stub.misc.Unsafe;
import dev.barrierscope.vm.Memory;
import dev.barrierscope.vm.MissingSymbol;
import dev.barrierscope.vm.VmTables;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Reads the TLAB counters in a thread's native structure. A collection reports them to the log, and resets them. */
final class TlabFields {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final int WORD = 8;

    /**
     * @param unusedBytes what is left of the current TLAB
     * @param allocatedBytes by this thread in its life, without the current TLAB
     * @param sizeBytes the larger of the current TLAB and the size that the thread asks for
     */
    record Counters(
            long threadId,
            long refills,
            long outside,
            long wasteBytes,
            long unusedBytes,
            long allocatedBytes,
            long sizeBytes) {
        static final Counters ZERO = new Counters(0, 0, 0, 0, 0, 0, 0);

        /** Adds what can be added across threads. */
        Counters plus(Counters other) {
            return new Counters(
                    0,
                    refills + other.refills,
                    outside + other.outside,
                    wasteBytes + other.wasteBytes,
                    unusedBytes + other.unusedBytes,
                    0,
                    0);
        }
    }

    private final long nativeThread = UNSAFE.objectFieldOffset(Thread.class, "eetop");
    /** The field, since a subclass may override {@code getId}. */
    private final long threadId = UNSAFE.objectFieldOffset(Thread.class, "tid");

    private final int refills;
    private final int outside;
    private final int waste;
    private final int allocated;
    private final int desired;
    private final int start;
    private final int top;
    private final int end;
    private final int length;

    TlabFields(VmTables tables) throws MissingSymbol {
        long tlab = tables.get("Thread::_tlab");
        String type = "ThreadLocalAllocBuffer::";
        refills = (int) (tlab + tables.get(type + "_number_of_refills", type + "_num_refills"));
        outside = (int) (tlab + tables.get(type + "_slow_allocations", type + "_num_slow_allocations"));
        waste = (int) (tlab + tables.get(type + "_refill_waste"));
        desired = (int) (tlab + tables.get(type + "_desired_size"));
        start = (int) (tlab + tables.get(type + "_start"));
        top = (int) (tlab + tables.get(type + "_top"));
        end = (int) (tlab + tables.get(type + "_end"));
        allocated = (int) tables.get("Thread::_allocated_bytes");
        int last = 0;
        for (int offset : new int[] {refills, outside, waste, desired, start, top, end, allocated}) {
            last = Math.max(last, offset);
        }
        length = (last + 2 * WORD - 1) / WORD * WORD;
    }

    byte[] newBuffer() {
        return new byte[length];
    }

    /** Of the calling thread, which must be a platform thread. */
    Counters readOwn() {
        long address = UNSAFE.getLong(Thread.currentThread(), nativeThread);
        ByteBuffer copy = view(newBuffer());
        for (int offset = 0; offset < length; offset += WORD) {
            copy.putLong(offset, Memory.longAt(address + offset));
        }
        return decode(Thread.currentThread(), copy);
    }

    /**
     * Returns null if the thread has ended. Its structure can be freed at any moment, so the kernel does the reading,
     * through {@code /proc/self/mem}, where a stale address is an error and not a crash.
     */
    @Nullable
    Counters read(Thread thread, RandomAccessFile memory, byte[] buffer) {
        long address = UNSAFE.getLongVolatile(thread, nativeThread);
        if (address == 0) {
            return null;
        }
        try {
            memory.seek(address);
            memory.readFully(buffer);
        } catch (IOException e) {
            return null;
        }
        return UNSAFE.getLongVolatile(thread, nativeThread) == address ? decode(thread, view(buffer)) : null;
    }

    private static ByteBuffer view(byte[] buffer) {
        return ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN);
    }

    private Counters decode(Thread thread, ByteBuffer copy) {
        long size = copy.getLong(end) - copy.getLong(start);
        long unused = copy.getLong(end) - copy.getLong(top);
        // The thread may be half-way through a refill.
        boolean isWhole = unused >= 0 && unused <= size && size <= Integer.MAX_VALUE;
        return new Counters(
                UNSAFE.getLong(thread, threadId),
                Integer.toUnsignedLong(copy.getInt(refills)),
                Integer.toUnsignedLong(copy.getInt(outside)),
                Integer.toUnsignedLong(copy.getInt(waste)) * WORD,
                isWhole ? unused : 0,
                copy.getLong(allocated),
                Math.max(isWhole ? size : 0, copy.getLong(desired) * WORD));
    }
}
