package dev.barrierscope.runtime;

/**
 * Takes each branch of the common probes before C2 first compiles them. C2 leaves out a branch that it has never seen
 * taken, and blames the probe when that proves wrong. It adds up such blame for every probe that it inlines, and from 100
 * on it keeps all the cold branches of the program's method, whose objects then escape.
 *
 * <p>Call it on a thread of the agent's, before the probes are in use.
 */
public final class Rehearsal {
    /** Enough for the JVM to start a profile, and too few for C2. */
    private static final int PASSES = 2048;

    /** Slow paths are taken twice in so many passes, so that they still look rare. */
    private static final int PERIOD = 256;

    private static final int SITE = Timings.REHEARSED_SITE;

    private Rehearsal() {}

    public static void ofCountsAndAllocations() {
        Counters.reserve(Timings.FIRST_SITE_ID);
        Solo own = new Solo(Lanes.DISCARD, Thread.currentThread());
        Solo stranger = new Solo(Lanes.DISCARD);
        for (int pass = 0; pass < PASSES; pass++) {
            boolean slow = pass % PERIOD < 2;
            boolean even = pass % 2 == 0;
            Solo solo = slow ? (even ? null : stranger) : (even ? Solo.SHARED : own);
            Solo.set(SITE, solo);
            Counters.count(SITE);

            int size = slow ? Integer.MAX_VALUE : 1;
            int token = slow ? SITE : 0;
            Solo.set(SITE, solo);
            Allocations.beforeBytes(size, SITE);
            Counters.setParameter(SITE, size);
            Counters.setParameter(SITE + Allocations.CONSTRUCTORS, even ? Allocations.PLAIN : Allocations.NOT_PLAIN);
            Allocations.beforeNew(null, SITE);
            Allocations.afterNew(token, SITE);
            Allocations.after(token);
        }
    }

    public static void ofQueues() {
        long queues = Queues.address();
        Solo.set(SITE, Solo.SHARED);
        Counters.setParameter(SITE + Queues.PLACE, 1);
        for (int pass = 0; pass < PASSES; pass++) {
            boolean slow = pass % PERIOD < 2;
            boolean ofNull = pass % 4 >= 2;
            Counters.setParameter(SITE + Queues.STATE, pass % 2 == 0 ? Queues.QUIET : Queues.BUSY);
            Lanes.put(Lanes.DISCARD + Lane.QUEUES_TIMINGS_LEFT, slow ? 1 : 0);
            int token = Queues.before(queues, SITE, ofNull);
            Queues.after(queues, slow ? ~token : token, SITE, ofNull);
        }
    }
}
