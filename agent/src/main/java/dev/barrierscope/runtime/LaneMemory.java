package dev.barrierscope.runtime;

import dev.barrierscope.stub.misc.Unsafe;

/**
 * The memory behind the lanes. Each lane has address space for every counter there may ever be, so it never moves, and
 * the system backs only the pages that its thread writes. Lanes come in groups whose pages are interleaved: where the
 * system uses huge pages unasked, a group then takes what its counters need, not two megabytes a thread.
 */
public final class LaneMemory {
    public static final int PAGE_BYTES = 4096;
    public static final int SLOTS_PER_PAGE = PAGE_BYTES / Long.BYTES;
    public static final int MOST_SLOTS = 1 << 21;

    /** Odd, so that one lane's pages do not compete for the same cache sets. */
    private static final int LANES_PER_GROUP = 31;

    private static final int STRIPE_BYTES = LANES_PER_GROUP * PAGE_BYTES;
    private static final long GROUP_BYTES = (long) STRIPE_BYTES * (MOST_SLOTS / SLOTS_PER_PAGE);
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private static long group;
    private static int lanes;

    private LaneMemory() {}

    /** Where a slot is, from the start of any lane. */
    public static int offsetOf(int slot) {
        return slot / SLOTS_PER_PAGE * STRIPE_BYTES + slot % SLOTS_PER_PAGE * Long.BYTES;
    }

    public static int slotAt(int offset) {
        return offset / STRIPE_BYTES * SLOTS_PER_PAGE + offset % STRIPE_BYTES / Long.BYTES;
    }

    /** Callers take turns. */
    static long newLane() {
        if (lanes % LANES_PER_GROUP == 0) {
            group = zeroed(GROUP_BYTES);
        }
        long lane = group + (long) (lanes % LANES_PER_GROUP) * PAGE_BYTES;
        UNSAFE.putLong(null, lane + Lane.NUMBER, lanes++);
        UNSAFE.putLong(null, lane + Lane.RANDOM, System.nanoTime() * lanes);
        return lane;
    }

    private static long zeroed(long bytes) {
        long start = (UNSAFE.allocateMemory(bytes + PAGE_BYTES) + PAGE_BYTES - 1) & -PAGE_BYTES;
        // A block this large comes straight from the system, zeroed. Clearing it would make all of it resident, so
        // that is left for allocators that turn out to fill or reuse it.
        for (long at = 0; at < bytes; at += (at / 4 + 520) & -8) {
            if (UNSAFE.getLong(null, start + at) != 0) {
                UNSAFE.setMemory(start, bytes, (byte) 0);
                break;
            }
        }
        return start;
    }
}
