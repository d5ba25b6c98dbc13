package dev.barrierscope.runtime;

import static dev.barrierscope.runtime.Counters.IN_PAGE;
import static dev.barrierscope.runtime.Counters.PAGE_BITS;
import static dev.barrierscope.runtime.Counters.PARAMETERS;
import static dev.barrierscope.runtime.Lanes.DISCARD;
import static dev.barrierscope.runtime.Lanes.UNSAFE;
import static dev.barrierscope.runtime.Lanes.get;
import static dev.barrierscope.runtime.Lanes.put;

import dev.barrierscope.stub.annotation.DontInline;
import dev.barrierscope.stub.annotation.ForceInline;

/**
 * Probes around reference stores that see what the barrier really did, from the indexes of the thread's queues. The first
 * returns a token with both indexes, which waits in a local; the second does nothing unless they have moved.
 */
public final class Queues {
    // A site's counters for one queue, from its id; the second queue's follow.
    public static final int ENQUEUED = 0;
    public static final int BUFFER_FULL = 1;
    public static final int IDS_PER_QUEUE = 2;
    public static final int IDS = 2 * IDS_PER_QUEUE;

    // A store's parameters, from its id; the first is for sampling.

    /** Of the first store of a chain: {@link #QUIET} until one of them has moved a queue. */
    public static final int STATE = 1;

    /** One more than its id is above that of its chain's first store. */
    public static final int PLACE = 2;

    /** Most stores never enqueue. Their probes have neither a call nor the clock, and trap at the first entry. */
    public static final int QUIET = 1;

    static final int BUSY = 2;

    /** A buffer can stay full for long; the clock is read for only so many stores, and a later call goes untimed. */
    private static final int TIMINGS_PER_BUFFER = 256;

    private static final Queue FIRST = Queue.observed[0];
    private static final Queue SECOND = Queue.observed[Queue.observed.length - 1];
    private static final boolean TWO = Queue.observed.length == 2;
    private static final long HOLDER = FIRST.holder;
    private static final long FIRST_INDEX = FIRST.index;
    private static final long SECOND_INDEX = SECOND.index;

    /** Since JDK 24, C2 adds G1's barriers after it has merged or moved plain reads across the store. */
    private static final boolean LATE_BARRIERS = Runtime.version().feature() > 21;

    // Indexes are multiples of 8 below Queue.MOST_BYTES, so a token's lowest bit is free to say that the clock was
    // read.
    private static final int SECOND_SHIFT = 16;
    private static final int TIMED = 1;

    private Queues() {}

    /** Where the current thread's queues are. It waits in a local, as C2 would look it up again after G1's barrier. */
    @ForceInline
    public static long address() {
        long thread = Lanes.javaThread();
        return HOLDER == 0 ? thread : UNSAFE.getLong(null, thread + HOLDER);
    }

    /**
     * Comes before a chain of stores with nothing between them that could move the queues; the site is the first's.
     *
     * @param ofNull whether the one store is of the constant null, which cannot enqueue a card
     */
    @ForceInline
    public static int before(long queues, int site, boolean ofNull) {
        return PARAMETERS[(site + STATE) >>> PAGE_BITS][(site + STATE) & IN_PAGE] == QUIET
                ? indexes(queues, ofNull)
                : timedIndexes(Lanes.current(Solo.at(site)), queues, ofNull);
    }

    /** Returns the token for the chain's next store. */
    @ForceInline
    public static int after(long queues, int token, int site, boolean ofNull) {
        // Read before any call: entering a compiled method during marking may enqueue its constants.
        int indexes = indexes(queues, ofNull);
        if (indexes == token) {
            return token;
        }
        int first = site + 1 - PARAMETERS[(site + PLACE) >>> PAGE_BITS][(site + PLACE) & IN_PAGE];
        int[] states = PARAMETERS[(first + STATE) >>> PAGE_BITS];
        if (states[(first + STATE) & IN_PAGE] == QUIET) {
            Trap.leaveCompiledCode(states);
            states[(first + STATE) & IN_PAGE] = BUSY;
        }
        return attribute(site, token, indexes);
    }

    @ForceInline
    public static int beforeCopy(boolean ofReferences) {
        return ofReferences ? indexes(address(), false) : 0;
    }

    /** The barrier of a bulk copy may enqueue many entries, which the complement of the site's id says. */
    @ForceInline
    public static void afterCopy(boolean ofReferences, int token, int site) {
        if (ofReferences) {
            int indexes = indexes(address(), false);
            if (indexes != token) {
                attribute(~site, token, indexes);
            }
        }
    }

    @ForceInline
    private static int indexes(long queues, boolean ofNull) {
        int first = index(queues + FIRST_INDEX);
        return TWO && !ofNull ? first + (index(queues + SECOND_INDEX) << SECOND_SHIFT) : first;
    }

    @ForceInline
    private static int index(long address) {
        return LATE_BARRIERS ? UNSAFE.getIntOpaque(null, address) : UNSAFE.getInt(null, address);
    }

    @ForceInline
    private static int timedIndexes(long lane, long queues, boolean ofNull) {
        int indexes = indexes(queues, ofNull);
        if (UNSAFE.getInt(null, lane + Lane.QUEUES_TIMINGS_LEFT) == 0) {
            return indexes;
        }
        UNSAFE.putLong(null, lane + Lane.QUEUES_CLOCK, System.nanoTime());
        return indexes | TIMED;
    }

    @DontInline
    private static int attribute(int siteOrComplement, int token, int indexes) {
        long lane = Lanes.current();
        if (lane == DISCARD) {
            return indexes;
        }
        boolean many = siteOrComplement < 0;
        long nanos = (token & TIMED) == 0 || many ? -1 : System.nanoTime() - get(lane + Lane.QUEUES_CLOCK);
        int site = many ? ~siteOrComplement : siteOrComplement;
        long thread = Lanes.javaThread();
        boolean firstFull = tally(lane, thread, FIRST, first(token), first(indexes), site, many);
        boolean secondFull = tally(lane, thread, SECOND, second(token), second(indexes), site + IDS_PER_QUEUE, many);
        if (firstFull) {
            calledRuntime(lane, FIRST, nanos);
        }
        if (secondFull) {
            calledRuntime(lane, SECOND, nanos);
        }

        long left = get(lane + Lane.QUEUES_TIMINGS_LEFT);
        if (FIRST.hasFilled(first(token), first(indexes)) || SECOND.hasFilled(second(token), second(indexes))) {
            left = TIMINGS_PER_BUFFER;
        } else if (left > 0) {
            left = FIRST.isFull(first(indexes)) || (TWO && SECOND.isFull(second(indexes))) ? left - 1 : 0;
        }
        put(lane + Lane.QUEUES_TIMINGS_LEFT, left);
        put(lane + Lane.QUEUES_PAUSES, Timings.pauses());
        return timedIndexes(lane, address(), false);
    }

    @ForceInline
    private static int first(int token) {
        return token & (Queue.MOST_BYTES - Long.BYTES);
    }

    @ForceInline
    private static int second(int token) {
        return (token >>> SECOND_SHIFT) & (Queue.MOST_BYTES - Long.BYTES);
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
}
