package dev.barrierscope.runtime;

import static dev.barrierscope.stub.lang.Carriers.currentCarrierThread;

import dev.barrierscope.stub.annotation.DontInline;
import dev.barrierscope.stub.annotation.ForceInline;
import dev.barrierscope.stub.annotation.Stable;
import dev.barrierscope.stub.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Finds the current thread's {@link Lane}. The look-up has no slow path, which would cost compiled code its knowledge of
 * memory at every probe: a thread is given its lane before it starts, and all others find {@link #DISCARD}. A virtual
 * thread counts in its carrier's lane, as it cannot be unmounted inside a probe.
 *
 * <p>The commonest probes spell {@link #current} out. C2 stops inlining the program's own methods once it has made
 * 18,000 nodes, and each call that it inlines into a probe takes some thirty of them.
 */
public final class Lanes {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** The lane of the agent's own threads, and of threads that are doing the agent's work. Nobody reads it. */
    public static final long DISCARD = LaneMemory.newLane();

    static final int ID_MASK = Layout.threadTableLength - 1;

    /**
     * Lanes by the low bits of the thread's id. It is on the heap and has one level, so that C2 needs no check to read it
     * and can keep the lane in a register across increments: an address that comes late stalls the loads behind it.
     */
    static final long[] TABLE = new long[ID_MASK + 1];

    static final long TID = UNSAFE.objectFieldOffset(Thread.class, "tid");
    static final long EETOP = UNSAFE.objectFieldOffset(Thread.class, "eetop");
    static final @Nullable Class<?> VIRTUAL = Class.forName(Object.class.getModule(), "java.lang.VirtualThread");
    static final boolean HAS_VIRTUAL = VIRTUAL != null;

    private static final int ONLY_PLATFORM = 1;
    private static final int ALSO_VIRTUAL = 2;

    @Stable
    private static final int[] THREADS_SEEN = {ONLY_PLATFORM};

    static {
        TABLE[0] = DISCARD;
        for (int filled = 1; filled < TABLE.length; filled *= 2) {
            System.arraycopy(TABLE, 0, TABLE, filled, filled);
        }
    }

    private Lanes() {}

    @ForceInline
    public static long current() {
        return TABLE[entryOf(carrier())];
    }

    @ForceInline
    static long current(@Nullable Solo solo) {
        return solo != null ? solo.lane : current();
    }

    /** The address of the current carrier's {@code JavaThread}. Never keep it across a call into the application. */
    @ForceInline
    public static long javaThread() {
        return UNSAFE.getLong(carrier(), EETOP);
    }

    /** Sends the current thread's counts to {@link #DISCARD}, and returns its own lane for {@link #countIn}. */
    public static long mute() {
        long lane = current();
        if (lane != DISCARD) {
            countIn(DISCARD);
        }
        return lane;
    }

    /** Muting has called this from one frame deeper, so it will not overflow the stack and leave the thread muted. */
    @DontInline
    public static void countIn(long lane) {
        TABLE[entryOf(carrier())] = lane;
    }

    @ForceInline
    static int entryOf(Thread thread) {
        return (int) UNSAFE.getLong(thread, TID) & ID_MASK;
    }

    @ForceInline
    static Thread carrier() {
        if (!HAS_VIRTUAL) {
            return Thread.currentThread();
        }
        return THREADS_SEEN[0] == ONLY_PLATFORM ? carrierAtFirst() : currentCarrierThread();
    }

    /**
     * The JIT reads the current thread once for a whole method, but the carrier anew each time. Once a virtual thread has
     * come, this is not inlined again: it has the blame for the code that was discarded, see {@link Rehearsal}.
     */
    @ForceInline
    private static Thread carrierAtFirst() {
        Thread thread = Thread.currentThread();
        if (thread.getClass() != VIRTUAL) {
            return thread;
        }
        THREADS_SEEN[0] = ALSO_VIRTUAL;
        return currentCarrierThread();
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
}
