package dev.barrierscope.runtime;

import static dev.barrierscope.runtime.Lanes.HAS_VIRTUAL;
import static dev.barrierscope.runtime.Lanes.ID_MASK;
import static dev.barrierscope.runtime.Lanes.TABLE;
import static dev.barrierscope.runtime.Lanes.TID;
import static dev.barrierscope.runtime.Lanes.UNSAFE;

import dev.barrierscope.stub.annotation.DontInline;
import dev.barrierscope.stub.annotation.ForceInline;
import dev.barrierscope.stub.annotation.Stable;

/**
 * Counters by id. Most code that is loaded never runs, so an id gets its slot in the lanes only when it is first used.
 * The tables are stable: to the JIT an entry that is set is a constant, so an increment needs no look-up.
 */
public final class Counters {
    public static final int PAGE_BITS = 12;
    public static final int MOST_IDS = 1 << 25;

    static final int IN_PAGE = (1 << PAGE_BITS) - 1;

    @Stable
    static final int[][] OFFSETS = new int[MOST_IDS >>> PAGE_BITS][];

    /** What a probe knows of its site, such as an object's size or a field's offset; zero until it is known. */
    @Stable
    static final int[][] PARAMETERS = new int[MOST_IDS >>> PAGE_BITS][];

    private static final int[] NEXT_SLOT = {LaneMemory.SLOTS_PER_PAGE};

    private Counters() {}

    @ForceInline
    public static void count(int id) {
        int offset = OFFSETS[id >>> PAGE_BITS][id & IN_PAGE];
        Solo solo = Solo.BY_ID[id >>> PAGE_BITS][id & IN_PAGE];
        Thread thread = Thread.currentThread();
        long at;
        if (offset != 0 && solo == Solo.SHARED) {
            at = TABLE[(int) UNSAFE.getLong(HAS_VIRTUAL ? Lanes.carrier() : thread, TID) & ID_MASK] + offset;
        } else if (offset != 0
                && solo != null
                && (solo.byIdentity ? solo.thread == thread : solo.threadId == UNSAFE.getLong(thread, TID))) {
            at = solo.lane + offset;
        } else {
            if (offset != 0 && solo != null) {
                Trap.leaveCompiledCode(solo);
            }
            countFirst(id);
            return;
        }
        UNSAFE.putLong(null, at, UNSAFE.getLong(null, at) + 1);
    }

    @ForceInline
    public static void add(long lane, int id, long amount) {
        int offset = OFFSETS[id >>> PAGE_BITS][id & IN_PAGE];
        long at = lane + (offset != 0 ? offset : assign(id));
        UNSAFE.putLong(null, at, UNSAFE.getLong(null, at) + amount);
    }

    /** After a bulk copy; primitive elements pass no barrier. */
    @ForceInline
    public static void copied(boolean references, int elements, int id) {
        if (references) {
            add(Lanes.current(Solo.at(id)), id, elements);
        }
    }

    @ForceInline
    public static int parameter(int id) {
        return PARAMETERS[id >>> PAGE_BITS][id & IN_PAGE];
    }

    /** A value may change only when no code that uses the id is left. */
    public static void setParameter(int id, int value) {
        PARAMETERS[id >>> PAGE_BITS][id & IN_PAGE] = value;
    }

    /** Makes the ids below this one usable. Callers take turns. */
    public static void reserve(int end) {
        for (int page = (end - 1) >>> PAGE_BITS; page >= 0 && OFFSETS[page] == null; page--) {
            PARAMETERS[page] = new int[IN_PAGE + 1];
            Solo.BY_ID[page] = new Solo[IN_PAGE + 1];
            OFFSETS[page] = new int[IN_PAGE + 1];
        }
    }

    /** The offset of the id's slot in each lane, or zero if it was never used. */
    public static int offset(int id) {
        return OFFSETS[id >>> PAGE_BITS][id & IN_PAGE];
    }

    /** How many slots were asked for, which may be more than there are. */
    public static int slots() {
        return UNSAFE.getIntVolatile(NEXT_SLOT, Layout.intArrayBase);
    }

    @DontInline
    private static void countFirst(int id) {
        add(Lanes.current(Solo.at(id)), id, 1);
    }

    @DontInline
    static int assign(int id) {
        int slot = UNSAFE.getAndAddInt(NEXT_SLOT, Layout.intArrayBase, 1);
        int offset = slot < LaneMemory.MOST_SLOTS ? LaneMemory.offsetOf(slot) : Lane.OVERFLOW;
        int[] page = OFFSETS[id >>> PAGE_BITS];
        long entry = Layout.intArrayBase + (long) (id & IN_PAGE) * Integer.BYTES;
        return UNSAFE.compareAndSetInt(page, entry, 0, offset) ? offset : UNSAFE.getIntVolatile(page, entry);
    }
}
