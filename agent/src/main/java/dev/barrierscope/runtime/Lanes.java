package dev.barrierscope.runtime;

import dev.barrierscope.stub.annotation.ForceInline;
import dev.barrierscope.stub.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Finds the current thread's {@link Lane}. The look-up has no slow path, which would cost compiled code its knowledge of
 * memory at every probe: a thread is given its lane before it starts, and all others find {@link #DISCARD}. A virtual
 * thread counts in its carrier's lane, as it cannot be unmounted inside a probe.
 */
public final class Lanes {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** The lane of the agent's own threads, and of threads that are doing the agent's work. Nobody reads it. */
    public static final long DISCARD = LaneMemory.newLane();

    static final int COLUMN_BITS = 10;
    static final int COLUMNS = 1 << COLUMN_BITS;
    static final int ROWS = 1 << 15;
    static final long[] EMPTY_ROW = newRow();

    /** Lanes by thread id. Virtual threads use ids up quickly, so only rows with a platform thread exist. */
    static final long[][] TABLE = new long[ROWS][];

    static final long TID = UNSAFE.objectFieldOffset(Thread.class, "tid");
    private static final long EETOP = UNSAFE.objectFieldOffset(Thread.class, "eetop");
    private static final @Nullable Class<?> VIRTUAL =
            Class.forName(Object.class.getModule(), "java.lang.VirtualThread");
    private static final long CARRIER = VIRTUAL == null ? 0 : UNSAFE.objectFieldOffset(VIRTUAL, "carrierThread");

    static {
        TABLE[0] = EMPTY_ROW;
        for (int filled = 1; filled < ROWS; filled *= 2) {
            System.arraycopy(TABLE, 0, TABLE, filled, filled);
        }
    }

    private Lanes() {}

    @ForceInline
    public static long current() {
        int id = (int) UNSAFE.getLong(carrier(), TID);
        return TABLE[(id >>> COLUMN_BITS) & (ROWS - 1)][id & (COLUMNS - 1)];
    }

    /** The address of the current carrier's {@code JavaThread}. Never keep it across a call into the application. */
    @ForceInline
    public static long javaThread() {
        return UNSAFE.getLong(carrier(), EETOP);
    }

    /**
     * With {@link #column}, where the current thread's lane is kept. To mute counting, put {@link #DISCARD} there, and
     * put the lane back by a plain store in a {@code finally}: a call could overflow the stack and leave it muted.
     */
    public static long[] row() {
        return TABLE[((int) UNSAFE.getLong(carrier(), TID) >>> COLUMN_BITS) & (ROWS - 1)];
    }

    public static int column() {
        return (int) UNSAFE.getLong(carrier(), TID) & (COLUMNS - 1);
    }

    /** The next number of the lane's own generator (SplitMix64), which the application's cannot notice. */
    public static long random(long lane) {
        long z = get(lane + Lane.RANDOM) + 0x9E3779B97F4A7C15L;
        put(lane + Lane.RANDOM, z);
        z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    @ForceInline
    static long get(long address) {
        return UNSAFE.getLong(null, address);
    }

    @ForceInline
    static void put(long address, long value) {
        UNSAFE.putLong(null, address, value);
    }

    static long[] newRow() {
        long[] row = new long[COLUMNS];
        for (int i = 0; i < COLUMNS; i++) {
            row[i] = DISCARD;
        }
        return row;
    }

    @ForceInline
    private static Thread carrier() {
        Thread thread = Thread.currentThread();
        return VIRTUAL != null && thread.getClass() == VIRTUAL ? carrierOf(thread) : thread;
    }

    @ForceInline
    private static Thread carrierOf(Thread virtual) {
        Thread carrier = (Thread) UNSAFE.getReference(virtual, CARRIER);
        if (carrier == null) {
            throw new IllegalStateException(); // Cannot be, but tells the JIT that the base is an object.
        }
        return carrier;
    }
}
