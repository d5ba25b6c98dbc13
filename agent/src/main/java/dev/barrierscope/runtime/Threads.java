package dev.barrierscope.runtime;

import dev.barrierscope.stub.misc.Unsafe;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Gives platform threads their lanes; the rewritten {@link Thread} calls it. The lane of a thread that has ended goes to
 * a later one with its counts still in it, so nothing has to be folded, and memory follows the peak of live threads.
 */
public final class Threads {
    public static final int MOST_LANES = 32_000;

    /** Threads of this group are never counted. */
    public static volatile @Nullable ThreadGroup agentGroup;

    /** How many threads went without a lane of their own. */
    public static volatile int withoutLane;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** A spin lock: a monitor could unmount a virtual thread while the scheduler waits here to start a carrier. */
    private static final int[] LOCK = new int[1];

    private static volatile Owner[] owners = new Owner[64];
    private static volatile int lanes;
    private static int cursor;

    private Threads() {}

    private static final class Owner extends WeakReference<Thread> {
        final long lane;
        final int row;
        final int column;

        Owner(Thread thread, long lane, int row, int column) {
            super(thread);
            this.lane = lane;
            this.row = row;
            this.column = column;
        }

        boolean hasEnded() {
            Thread thread = get();
            // Both methods are final. A thread loses its group when it ends, and is not alive before it starts.
            return thread == null || (!thread.isAlive() && thread.getThreadGroup() == null);
        }
    }

    /** A thread that native code attaches is never started: it constructs itself. */
    public static void constructed(Thread thread) {
        if (thread == Thread.currentThread()) {
            starting(thread);
        }
    }

    public static void starting(Thread thread) {
        ThreadGroup ours = agentGroup;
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
        int id = (int) UNSAFE.getLong(thread, Lanes.TID);
        int row = (id >>> Lanes.COLUMN_BITS) & (Lanes.ROWS - 1);
        int column = id & (Lanes.COLUMNS - 1);
        int index = ownerAt(row, column);
        if (index >= 0 && !owners[index].hasEnded()) {
            return owners[index].refersTo(thread); // Or else two live ids are a multiple of 2^25 apart.
        }
        if (index < 0) {
            index = anyEnded();
        }
        if (index >= 0) {
            Owner heir = new Owner(thread, owners[index].lane, row, column);
            Owner ended = owners[index];
            owners[index] = heir;
            forget(ended);
            enter(heir);
            return true;
        }
        int count = lanes;
        if (count == MOST_LANES) {
            return false;
        }
        if (count == owners.length) {
            Owner[] more = new Owner[count * 2];
            System.arraycopy(owners, 0, more, 0, count);
            owners = more;
        }
        owners[count] = new Owner(thread, LaneMemory.newLane(), row, column);
        lanes = count + 1;
        enter(owners[count]);
        return true;
    }

    private static int ownerAt(int row, int column) {
        Owner[] known = owners;
        for (int i = lanes - 1; i >= 0; i--) {
            if (known[i].row == row && known[i].column == column) {
                return i;
            }
        }
        return -1;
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

    private static void enter(Owner owner) {
        if (Lanes.TABLE[owner.row] == Lanes.EMPTY_ROW) {
            long[] row = Lanes.newRow();
            UNSAFE.fullFence(); // No thread may see the row before it is filled.
            Lanes.TABLE[owner.row] = row;
        }
        Lanes.TABLE[owner.row][owner.column] = owner.lane;
    }

    private static void forget(Owner ended) {
        Lanes.TABLE[ended.row][ended.column] = Lanes.DISCARD;
        Owner[] known = owners;
        for (int i = lanes - 1; i >= 0; i--) {
            if (known[i].row == ended.row) {
                return;
            }
        }
        Lanes.TABLE[ended.row] = Lanes.EMPTY_ROW;
    }
}
