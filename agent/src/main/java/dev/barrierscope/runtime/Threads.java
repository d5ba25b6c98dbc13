package dev.barrierscope.runtime;

import static dev.barrierscope.runtime.Lanes.entryOf;

import dev.barrierscope.stub.misc.Unsafe;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Gives platform threads their lanes; the rewritten {@link Thread} calls it. The lane of a thread that has ended goes to
 * a later one with its counts still in it, so nothing has to be folded, and memory follows the peak of live threads.
 */
public final class Threads {
    public static final int MOST_LANES = 32_000;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** A spin lock: a monitor could unmount a virtual thread while the scheduler waits here to start a carrier. */
    private static final int[] LOCK = new int[1];

    /** Far above any id that the JDK will reach. */
    private static final long SPARE_IDS = 1L << 50;

    private static final int[] SPARE_IDS_USED = new int[1];

    private static volatile Owner[] owners = new Owner[64];
    private static volatile int lanes;
    private static volatile int withoutLane;
    private static volatile long started;
    private static int cursor;

    private Threads() {}

    private static final class Owner extends WeakReference<Thread> {
        final long lane;
        final int entry;
        final Solo solo;

        Owner(Thread thread, long lane, int entry) {
            super(thread);
            this.lane = lane;
            this.entry = entry;
            this.solo = Solo.of(thread, lane);
        }

        boolean hasEnded() {
            Thread thread = get();
            // Both methods are final. A thread loses its group when it ends, and is not alive before it starts.
            return thread == null || (!thread.isAlive() && thread.getThreadGroup() == null);
        }
    }

    public static void constructed(Thread thread) {
        boolean isVirtual = thread.getClass() == Lanes.VIRTUAL;
        // Ids are the JVM's to choose, and nobody has seen this one yet. It must not share its entry with a live
        // thread.
        while (!isVirtual && UNSAFE.getLong(thread, Lanes.TID) > Lanes.ID_MASK && isTakenByAnother(thread)) {
            UNSAFE.putLong(thread, Lanes.TID, SPARE_IDS + UNSAFE.getAndAddInt(SPARE_IDS_USED, Layout.intArrayBase, 1));
        }
        if (thread == Thread.currentThread()) { // Native code is attaching it, so it is never started.
            starting(thread);
        }
    }

    public static void starting(Thread thread) {
        ThreadGroup ours = Controls.agentGroup;
        if (ours != null && ours.parentOf(thread.getThreadGroup())) {
            return;
        }
        int[] lock = LOCK;
        while (!UNSAFE.compareAndSetInt(lock, Layout.intArrayBase, 0, 1)) {
            Thread.onSpinWait();
        }
        boolean given = false;
        try {
            given = give(thread);
        } catch (VirtualMachineError noMemoryOrStack) {
            // Reported below, like running out of lanes.
        } finally {
            int without = withoutLane;
            withoutLane = given ? without : without + 1; // Also publishes the changes before the plain unlock.
            lock[0] = 0;
        }
    }

    /** The thread calls this itself. */
    public static void ending(Thread thread) {
        Solo solo = soloOf(thread);
        if (solo != null) {
            solo.thread = null;
        }
    }

    /** {@link Thread} has lost its hooks, so the threads' ends will go unseen. */
    public static void endSolos() {
        int count = lanes;
        Owner[] known = owners;
        for (int i = 0; i < count; i++) {
            known[i].solo.thread = null;
        }
    }

    /** Null if the thread is virtual, muted or without a lane of its own. */
    static @Nullable Solo soloOf(Thread thread) {
        int index = (int) Lanes.get(Lanes.TABLE[entryOf(thread)] + Lane.NUMBER) - 1; // The first lane is DISCARD.
        Owner owner = index < 0 || index >= lanes ? null : owners[index];
        return owner != null && owner.refersTo(thread) ? owner.solo : null;
    }

    /** How many threads were given a lane. */
    public static long started() {
        return started;
    }

    /** How many threads went without a lane of their own. */
    public static int withoutLane() {
        return withoutLane;
    }

    /** The address of every lane. */
    public static long[] lanes() {
        long[] addresses = new long[lanes];
        Owner[] known = owners;
        for (int i = 0; i < addresses.length; i++) {
            addresses[i] = known[i].lane;
        }
        return addresses;
    }

    private static boolean give(Thread thread) {
        int entry = entryOf(thread);
        int index = ownerOf(entry);
        if (index >= 0 && !owners[index].hasEnded()) {
            return owners[index].refersTo(thread); // Or else another took its entry since it was constructed.
        }
        index = index >= 0 ? index : anyEnded();
        if (index >= 0) {
            Owner ended = owners[index];
            owners[index] = new Owner(thread, ended.lane, entry);
            Lanes.TABLE[ended.entry] = Lanes.DISCARD;
        } else if (lanes < MOST_LANES) {
            index = lanes;
            if (index == owners.length) {
                Owner[] more = new Owner[index * 2];
                System.arraycopy(owners, 0, more, 0, index);
                owners = more;
            }
            owners[index] = new Owner(thread, LaneMemory.newLane(), entry);
            lanes = index + 1;
        } else {
            return false;
        }
        Lanes.TABLE[entry] = owners[index].lane;
        long before = started; // Only the holder of the lock writes it.
        started = before + 1;
        return true;
    }

    private static boolean isTakenByAnother(Thread thread) {
        int index = ownerOf(entryOf(thread));
        return index >= 0 && !owners[index].hasEnded() && !owners[index].refersTo(thread);
    }

    private static int ownerOf(int entry) {
        int index = lanes - 1;
        Owner[] known = owners;
        while (index >= 0 && known[index].entry != entry) {
            index--;
        }
        return index;
    }

    private static int anyEnded() {
        for (int left = lanes; left > 0; left--) {
            cursor = (cursor + 1) % lanes;
            if (owners[cursor].hasEnded()) {
                return cursor;
            }
        }
        return -1;
    }
}
