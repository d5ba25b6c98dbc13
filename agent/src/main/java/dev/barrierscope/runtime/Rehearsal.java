package dev.barrierscope.runtime;

import static dev.barrierscope.runtime.Lanes.DISCARD;

import org.jspecify.annotations.Nullable;

/**
 * Takes each branch of the common probes before C2 first compiles them. C2 leaves out a branch that it has never seen
 * taken, and blames the probe when that proves wrong. It adds up such blame for every probe that it inlines, and from 100
 * on it keeps all the cold branches of the program's method, whose objects then escape.
 *
 * <p>Call it on a thread of the agent's, before the probes are in use.
 */
public final class Rehearsal {
    /** Enough for the JVM to start a profile, and too few for C2. */
    private static final int PASSES = 2100;

    /** The cases take turns. Each goes the slow way once in a period, so that slow paths still look rare. */
    private static final int CASES = 4;

    private static final int PERIOD = 512;

    private static final int SITE = Timings.REHEARSED_SITE;

    private Rehearsal() {}

    public static void ofCountsAndAllocations() {
        Counters.reserve(Timings.FIRST_SITE_ID);
        Thread current = Thread.currentThread();
        long id = Lanes.UNSAFE.getLong(current, Lanes.TID);
        Solo[] usual = {Solo.SHARED, new Solo(DISCARD, id, null), Solo.SHARED, new Solo(DISCARD, id, current)};
        @Nullable Solo[] rare = {null, new Solo(DISCARD, 0, null), null, new Solo(DISCARD, 0, new Object())};
        for (int pass = 0; pass < PASSES; pass++) {
            boolean slow = pass % PERIOD < CASES;
            boolean even = pass % 2 == 0;
            Solo solo = (slow ? rare : usual)[pass % CASES];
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
            Tlab.before(size, SITE);
        }
        Solo.set(SITE, Solo.SHARED); // Lets go of this thread.
    }

    public static void ofQueues() {
        long queues = Queues.address();
        Counters.setParameter(SITE + Queues.PLACE, 1);
        for (int pass = 0; pass < PASSES; pass++) {
            boolean slow = pass % PERIOD < CASES;
            boolean ofNull = pass % CASES >= 2;
            Counters.setParameter(SITE + Queues.STATE, pass % 2 == 0 ? Queues.QUIET : Queues.BUSY);
            Lanes.put(DISCARD + Lane.QUEUES_TIMINGS_LEFT, slow ? 1 : 0);
            int token = Queues.before(queues, SITE, ofNull);
            Queues.after(queues, slow ? ~token : token, SITE, ofNull);
            boolean ofReferences = !ofNull;
            token = Queues.beforeCopy(ofReferences);
            Queues.afterCopy(ofReferences, slow ? ~token : token, SITE);
        }
    }
}
