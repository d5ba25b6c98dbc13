package dev.barrierscope.runtime;

import static dev.barrierscope.runtime.Lanes.get;
import static dev.barrierscope.runtime.Lanes.put;

import dev.barrierscope.stub.annotation.DontInline;
import dev.barrierscope.stub.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** Predicts from the thread's real TLAB that an allocation takes the slow path, times it, and sees what it did. */
public final class Tlab {
    private static final long START = Layout.tlabStart;
    static final long TOP = Layout.tlabTop;
    static final long END = Layout.tlabEnd;
    private static final long ALLOCATED = Layout.allocatedBytes;
    static final boolean READABLE = TOP != 0;

    /** After so many predictions that came to nothing, the TLAB is refilled by force. */
    private static final int MOST_FALSE_ALARMS = 64;

    /** No collector limits its TLABs to less. */
    private static final int FITS_ANY_TLAB = 128 << 10;

    private static final int LARGEST_FILLER = 4096;

    @SuppressWarnings("unused") // Only there so that the filler is really allocated.
    private static volatile byte @Nullable [] filler;

    private Tlab() {}

    /** All that the thread with this {@code JavaThread} has allocated, or zero if that cannot be read. */
    public static long allocatedBy(long thread) {
        if (!READABLE) {
            return 0;
        }
        long start = get(thread + START);
        long used = get(thread + TOP) - start;
        // The TLAB may be retired or refilled between the reads.
        return get(thread + ALLOCATED)
                + (used >= 0
                                && start == Lanes.UNSAFE.getLongVolatile(null, thread + START)
                                && used <= get(thread + END) - start
                        ? used
                        : 0);
    }

    @ForceInline
    static int before(long size, int site) {
        if (!READABLE) {
            return 0;
        }
        long thread = Lanes.javaThread();
        return get(thread + END) - get(thread + TOP) < size ? arm(size, site) : 0;
    }

    @DontInline
    static int arm(long size, int site) {
        long lane = Lanes.current();
        if (lane == Lanes.DISCARD) {
            return 0;
        }
        long thread = Lanes.javaThread();
        put(lane + Lane.TLAB_SITE, site);
        put(lane + Lane.TLAB_SIZE, size);
        put(lane + Lane.TLAB_PAUSES, Timings.pauses());
        put(lane + Lane.TLAB_REFILLS, intAt(thread + Layout.tlabRefills));
        put(lane + Lane.TLAB_OUTSIDE, intAt(thread + Layout.tlabOutside));
        put(lane + Lane.TLAB_START, get(thread + START));
        put(lane + Lane.TLAB_TOP, get(thread + TOP));
        put(lane + Lane.TLAB_ALLOCATED, get(thread + ALLOCATED));
        // HotSpot keeps a TLAB that has more room left than it is willing to waste.
        long spare = get(thread + END) - get(thread + TOP) - get(thread + Layout.tlabWasteLimit) * Long.BYTES;
        put(lane + Lane.TLAB_KEEPS, spare > 0 ? 1 : 0);
        put(lane + Lane.TLAB_CLOCK, System.nanoTime());
        return site;
    }

    @DontInline
    static void after(int site, boolean many) {
        long now = System.nanoTime();
        long lane = Lanes.current();
        if (get(lane + Lane.TLAB_SITE) != site) {
            return; // A class initializer or an override ran in between, and had a slow allocation of its own.
        }
        put(lane + Lane.TLAB_SITE, 0);
        long nanos = now - get(lane + Lane.TLAB_CLOCK);
        long size = get(lane + Lane.TLAB_SIZE);
        long thread = Lanes.javaThread();
        long start;
        long used;
        long room;
        long retired;
        do { // A pause between these reads would retire the TLAB.
            retired = get(thread + ALLOCATED);
            start = get(thread + START);
            used = get(thread + TOP) - start;
            room = get(thread + END) - start;
        } while (retired != Lanes.UNSAFE.getLongVolatile(null, thread + ALLOCATED));
        boolean anyRetired = retired != get(lane + Lane.TLAB_ALLOCATED);
        long grown = retired
                + used
                - (get(lane + Lane.TLAB_ALLOCATED) + get(lane + Lane.TLAB_TOP) - get(lane + Lane.TLAB_START));
        boolean newTlab = start != 0
                && (start != get(lane + Lane.TLAB_START)
                        || (anyRetired && used == size && grown == size && !keptTlab(lane, used)));

        boolean paused = Timings.pauses() != get(lane + Lane.TLAB_PAUSES);
        // There is no TLAB now: either none was to be had, or a pause has had the new one retired at once.
        boolean lostNewTlab = start == 0 && paused && mustHaveRefilled(lane, size);

        if (grown == 0) {
            falseAlarm(lane, size);
        } else if (many && !paused) {
            long refills = intAt(thread + Layout.tlabRefills) - get(lane + Lane.TLAB_REFILLS);
            long outside = intAt(thread + Layout.tlabOutside) - get(lane + Lane.TLAB_OUTSIDE);
            // HotSpot does not count what went outside because no new TLAB was to be had.
            recordMany(lane, site, refills, start == 0 && outside == 0 ? 1 : outside, room, nanos);
        } else if (many) {
            // The pause has reset the TLAB's own counts. It came from an allocation that got no TLAB, or a new one.
            boolean refill = newTlab || lostNewTlab;
            recordMany(lane, site, refill ? 1 : 0, refill && Layout.refillsAfterCollecting ? 0 : 1, room, nanos);
        } else if (newTlab && isObject(used, size, site)) {
            refilled(lane, site, room, nanos);
        } else if (anyRetired && isObject(grown, size, site)) {
            if (lostNewTlab) {
                refilled(lane, site, 0, nanos);
            } else {
                wentOutside(lane, site, size, nanos);
            }
        }
    }

    /** More bytes are a class initializer's, or a constructor's that was plain until another agent changed it. */
    private static boolean isObject(long bytes, long size, int site) {
        return bytes == size || (bytes > size && Allocations.isPlain(site));
    }

    /** Tells an outside allocation beside a TLAB that happens to hold one object of its size from a new TLAB in the same place. */
    private static boolean keptTlab(long lane, long used) {
        return get(lane + Lane.TLAB_KEEPS) != 0
                && used == get(lane + Lane.TLAB_TOP) - get(lane + Lane.TLAB_START)
                && Timings.pauses() == get(lane + Lane.TLAB_PAUSES);
    }

    private static boolean mustHaveRefilled(long lane, long size) {
        return Layout.retiresConcurrently && get(lane + Lane.TLAB_KEEPS) == 0 && size <= FITS_ANY_TLAB;
    }

    /** One instruction allocated many arrays; its time is shared out among the slow ones. */
    private static void recordMany(long lane, int site, long refills, long outside, long room, long nanos) {
        for (long i = 0; i < refills; i++) {
            refilled(lane, site, room, nanos / (refills + outside));
        }
        long outsideBytes = get(lane + Lane.TLAB_SIZE) - refills * room;
        for (long i = 0; i < outside; i++) {
            wentOutside(lane, site, outsideBytes > 0 ? outsideBytes / outside : 0, nanos / (refills + outside));
        }
    }

    private static void refilled(long lane, int site, long room, long nanos) {
        Counters.add(lane, site + Allocations.REFILLS, 1);
        Timings.time(lane, Timings.REFILL, nanos, get(lane + Lane.TLAB_PAUSES));
        if (room > 0) {
            Timings.record(lane, Timings.TLAB_SIZE, room + Layout.tlabReserve);
        }
        put(lane + Lane.TLAB_FALSE_ALARMS, 0);
        Hooks.slowEvent(Timings.REFILL);
    }

    private static void wentOutside(long lane, int site, long size, long nanos) {
        Counters.add(lane, site + Allocations.OUTSIDE, 1);
        Counters.add(lane, Timings.OUTSIDE_TLAB_BYTES, size);
        Timings.time(lane, Timings.OUTSIDE_TLAB, nanos, get(lane + Lane.TLAB_PAUSES));
        Hooks.slowEvent(Timings.OUTSIDE_TLAB);
    }

    /** The JIT removed the allocation. Unless something else refills the TLAB, every pass would come here. */
    private static void falseAlarm(long lane, long size) {
        long alarms = get(lane + Lane.TLAB_FALSE_ALARMS) + 1;
        put(lane + Lane.TLAB_FALSE_ALARMS, alarms % MOST_FALSE_ALARMS);
        if (alarms == MOST_FALSE_ALARMS && size <= LARGEST_FILLER) {
            try {
                filler = new byte[(int) size];
            } catch (OutOfMemoryError full) {
                // The program did not ask for this memory, so it must not hear of it.
            }
        }
    }

    private static int intAt(long address) {
        return Lanes.UNSAFE.getInt(null, address);
    }
}
