package dev.barrierscope.runtime;

import static dev.barrierscope.runtime.Counters.IN_PAGE;
import static dev.barrierscope.runtime.Counters.PAGE_BITS;
import static dev.barrierscope.runtime.Lanes.TID;
import static dev.barrierscope.runtime.Lanes.UNSAFE;

import dev.barrierscope.stub.annotation.DontInline;
import dev.barrierscope.stub.annotation.ForceInline;
import dev.barrierscope.stub.annotation.Stable;
import org.jspecify.annotations.Nullable;

/**
 * A platform thread, as the only one that has run some probes. There its lane is a constant, behind a check that the
 * processor predicts, where it would have to wait for a look-up. The second thread to come makes a probe {@link #SHARED}
 * for good. Both ways lead to the same lane, so a compiled method that still takes a probe for one thread's counts right
 * for that thread, and traps for any other.
 */
public final class Solo {
    static final Solo SHARED = new Solo(0, 0, null);

    /** Null until the probe first runs. */
    @Stable
    static final @Nullable Solo[][] BY_ID = new Solo[Counters.MOST_IDS >>> PAGE_BITS][];

    private static final int HIGHEST_ID_OF_MAIN = 3;

    private static volatile boolean allShared;

    final long lane;

    final long threadId;

    /**
     * The thread itself is quicker to check than its id, which has to be read again after each call. But compiled code
     * keeps it alive while anyone runs that code, so this is only for the threads that the JVM starts with.
     */
    final boolean byIdentity;

    /** Until the thread ends, and no longer: it holds the context class loader. */
    @Stable
    volatile @Nullable Object thread;

    Solo(long lane, long threadId, @Nullable Object thread) {
        this.lane = lane;
        this.threadId = threadId;
        this.byIdentity = thread != null;
        this.thread = thread;
    }

    static Solo of(Thread thread, long lane) {
        long id = UNSAFE.getLong(thread, TID);
        return new Solo(lane, id, id <= HIGHEST_ID_OF_MAIN ? thread : null);
    }

    static void set(int id, @Nullable Solo solo) {
        BY_ID[id >>> PAGE_BITS][id & IN_PAGE] = solo;
    }

    /** Makes probes shared from the start. */
    public static void share(int firstId, int ids) {
        for (int id = firstId; id < firstId + ids; id++) {
            set(id, SHARED);
        }
    }

    /** For whoever mutes threads while they run the application's code; call it before they do. */
    public static void shareAll() {
        allShared = true;
    }

    /** No code that uses the id is left. */
    public static void forget(int id) {
        set(id, null);
    }

    /** The current thread, if no other has run this probe. */
    @ForceInline
    static @Nullable Solo at(int id) {
        Solo solo = BY_ID[id >>> PAGE_BITS][id & IN_PAGE];
        if (solo == SHARED) {
            return null;
        }
        if (solo != null) {
            Thread thread = Thread.currentThread();
            if (solo.byIdentity ? solo.thread == thread : solo.threadId == UNSAFE.getLong(thread, TID)) {
                return solo;
            }
            Trap.leaveCompiledCode(solo);
        }
        arrive(id);
        return null;
    }

    /** The current thread is new to this probe. Of two that come first at once, the loser comes here again. */
    @DontInline
    private static void arrive(int id) {
        @Nullable Solo[] page = BY_ID[id >>> PAGE_BITS];
        Solo own = page[id & IN_PAGE] == null && !allShared ? Threads.soloOf(Thread.currentThread()) : null;
        page[id & IN_PAGE] = own != null ? own : SHARED;
    }
}
