package dev.barrierscope.runtime;

import static dev.barrierscope.runtime.Lanes.get;
import static dev.barrierscope.runtime.Lanes.put;

import dev.barrierscope.stub.annotation.DontInline;
import dev.barrierscope.stub.annotation.ForceInline;

/**
 * Probes around reference stores that see what the barrier really did, from the indexes of the thread's queues. The lane
 * remembers the indexes, so both probes are one comparison, and nothing waits on the operand stack.
 */
public final class Queues {
    // A site's counters for one queue, from its id; the second queue's follow.
    public static final int ENQUEUED = 0;
    public static final int BUFFER_FULL = 1;
    public static final int IDS_PER_QUEUE = 2;
    public static final int IDS = 2 * IDS_PER_QUEUE;

    /** A buffer can stay full for long; the clock is read for only so many stores, and a later call goes untimed. */
    private static final int TIMINGS_PER_BUFFER = 256;

    private static final Queue FIRST = Queue.observed[0];
    private static final Queue SECOND = Queue.observed[Queue.observed.length - 1];
    private static final boolean TWO = Queue.observed.length == 2;
    private static final long HOLDER = FIRST.holder;
    private static final long FIRST_INDEX = FIRST.index;
    private static final long SECOND_INDEX = SECOND.index;

    private Queues() {}

    @ForceInline
    public static void before() {
        long base = base();
        if (moved(first(base), second(base))) {
            catchUp();
        }
    }

    @ForceInline
    public static void after(int site) {
        // The indexes are read here, since entering a compiled method during marking may enqueue its constants.
        long base = base();
        long first = first(base);
        long second = second(base);
        if (moved(first, second)) {
            attribute(site, first, second);
        }
    }

    @ForceInline
    public static void beforeCopy(boolean ofReferences) {
        if (ofReferences) {
            before();
        }
    }

    /** The barrier of a bulk copy may enqueue many entries, which the complement of the site's id says. */
    @ForceInline
    public static void afterCopy(boolean ofReferences, int site) {
        if (ofReferences) {
            after(~site);
        }
    }

    @ForceInline
    private static long base() {
        return HOLDER == 0 ? Lanes.javaThread() : get(Lanes.javaThread() + HOLDER);
    }

    /** Opaque, because C2 may add the barrier after it has merged plain reads across the store. */
    @ForceInline
    private static long first(long base) {
        return Lanes.UNSAFE.getLongOpaque(null, base + FIRST_INDEX);
    }

    @ForceInline
    private static long second(long base) {
        return TWO ? get(base + SECOND_INDEX) : 0;
    }

    @ForceInline
    private static boolean moved(long first, long second) {
        return first + (second << 3) != get(Lanes.current() + Lane.QUEUES_EXPECTED);
    }

    @DontInline
    private static void attribute(int siteOrComplement, long first, long second) {
        long lane = Lanes.current();
        if (lane == Lanes.DISCARD) {
            return;
        }
        long began = get(lane + Lane.QUEUES_CLOCK);
        boolean many = siteOrComplement < 0;
        long nanos = began == 0 || many ? -1 : System.nanoTime() - began;
        int site = many ? ~siteOrComplement : siteOrComplement;
        long thread = Lanes.javaThread();
        boolean firstFull = tally(lane, thread, FIRST, get(lane + Lane.QUEUES_FIRST_SEEN), first, site, many);
        boolean secondFull =
                tally(lane, thread, SECOND, get(lane + Lane.QUEUES_SECOND_SEEN), second, site + IDS_PER_QUEUE, many);
        if (firstFull) {
            calledRuntime(lane, FIRST, nanos);
        }
        if (secondFull) {
            calledRuntime(lane, SECOND, nanos);
        }
        catchUp();
    }

    /** Counts what moved one queue's index, and returns whether its buffer was full. */
    private static boolean tally(long lane, long thread, Queue queue, long before, long now, int id, boolean many) {
        if (now == before || now == queue.capacityBytes || !queue.hasBufferIn(thread)) {
            return false; // Nothing was added, or the collector has taken the entries away.
        }
        long entries = (before - now) / queue.entryBytes;
        if (entries == 1 || (many && entries > 0)) {
            Counters.add(lane, id + ENQUEUED, entries);
            return false;
        }
        long inNewBuffer = (queue.capacityBytes - now) / queue.entryBytes;
        if (before != 0 && inNewBuffer != 1 && !many) {
            return false; // More than this one store has happened, such as a class initializer.
        }
        Counters.add(lane, id + BUFFER_FULL, 1);
        if (many) {
            Counters.add(lane, id + ENQUEUED, before / queue.entryBytes + inNewBuffer - 1);
        }
        return true;
    }

    private static void calledRuntime(long lane, Queue queue, long nanos) {
        if (queue.event == Queue.UNTIMED) {
            return;
        }
        if (nanos >= 0) {
            Timings.time(lane, queue.event, nanos, get(lane + Lane.QUEUES_PAUSES));
        }
        Hooks.slowEvent(queue.event);
    }

    /** Remembers the indexes as they are now, and prepares to time the next entry if it will find its buffer full. */
    @DontInline
    private static void catchUp() {
        long lane = Lanes.current();
        if (lane == Lanes.DISCARD) {
            return;
        }
        long first = first(base());
        long second = second(base());
        long left = get(lane + Lane.QUEUES_TIMINGS_LEFT);
        if ((first == 0 && get(lane + Lane.QUEUES_FIRST_SEEN) != 0)
                || (second == 0 && get(lane + Lane.QUEUES_SECOND_SEEN) != 0)) {
            left = 2 * TIMINGS_PER_BUFFER; // Both probes of a store come here.
        }
        put(lane + Lane.QUEUES_FIRST_SEEN, first);
        put(lane + Lane.QUEUES_SECOND_SEEN, second);
        if (left > 0 && (FIRST.isFull(first) || (TWO && SECOND.isFull(second)))) {
            put(lane + Lane.QUEUES_TIMINGS_LEFT, left - 1);
            put(lane + Lane.QUEUES_EXPECTED, -1); // Brings the next probe here, whatever happens.
            put(lane + Lane.QUEUES_PAUSES, Timings.pauses());
            put(lane + Lane.QUEUES_CLOCK, System.nanoTime());
        } else {
            put(lane + Lane.QUEUES_TIMINGS_LEFT, left);
            put(lane + Lane.QUEUES_EXPECTED, first + (second << 3));
            put(lane + Lane.QUEUES_CLOCK, 0);
        }
    }
}
