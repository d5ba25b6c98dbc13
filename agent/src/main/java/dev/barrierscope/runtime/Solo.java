package dev.barrierscope.runtime;

import static dev.barrierscope.runtime.Counters.IN_PAGE;
import static dev.barrierscope.runtime.Counters.PAGE_BITS;

import dev.barrierscope.stub.annotation.DontInline;
import dev.barrierscope.stub.annotation.ForceInline;
import dev.barrierscope.stub.annotation.Stable;
import org.jspecify.annotations.Nullable;

/**
 * A platform thread, as the only one that has run some probes. There its lane is a constant, behind one check for a whole
 * compiled method, where a look-up has to be repeated after every call and G1 barrier. The second thread to come makes a
 * probe {@link #SHARED} for good. Both ways lead to the same lane, so a compiled method that still takes a probe for one
 * thread's counts right for that thread, and traps for any other.
 */
public final class Solo {
    static final Solo SHARED = new Solo(0);

    /** Null until the probe first runs. */
    @Stable
    static final @Nullable Solo[][] BY_ID = new Solo[Counters.MOST_IDS >>> PAGE_BITS][];

    private static volatile boolean allShared;

    final long lane;

    /** Set from the thread's first probe to its end, and no longer: it holds the context class loader. */
    @Stable
    volatile @Nullable Thread thread;

    private volatile boolean ended;

    Solo(long lane) {
        this.lane = lane;
    }

    Solo(long lane, Thread thread) {
        this.lane = lane;
        this.thread = thread;
    }

    static void set(int id, @Nullable Solo solo) {
        BY_ID[id >>> PAGE_BITS][id & IN_PAGE] = solo;
    }

    /** Makes probes shared from the start. */
    public static void share(int firstId, int ids) {
        for (int id = firstId; id < firstId + ids; id++) {
            BY_ID[id >>> PAGE_BITS][id & IN_PAGE] = SHARED;
        }
    }

    /** For whoever mutes threads while they run the application's code; call it before they do. */
    public static void shareAll() {
        allShared = true;
    }

    /** No code that uses the id is left. */
    public static void forget(int id) {
        BY_ID[id >>> PAGE_BITS][id & IN_PAGE] = null;
    }

    /** The current thread, if no other has run this probe. */
    @ForceInline
    static @Nullable Solo at(int id) {
        Solo solo = BY_ID[id >>> PAGE_BITS][id & IN_PAGE];
        if (solo == SHARED) {
            return null;
        }
        if (solo != null) {
            if (solo.thread == Thread.currentThread()) {
                return solo;
            }
            Trap.leaveCompiledCode(solo);
        }
        arrive(id);
        return null;
    }

    void end() {
        ended = true;
        thread = null;
    }

    /** The current thread is new to this probe. Of two that come first at once, the loser comes here again. */
    @DontInline
    private static void arrive(int id) {
        @Nullable Solo[] page = BY_ID[id >>> PAGE_BITS];
        Solo own = page[id & IN_PAGE] == null && !allShared ? Threads.soloOf(Thread.currentThread()) : null;
        page[id & IN_PAGE] = own != null && own.begin() ? own : SHARED;
    }

    private boolean begin() {
        thread = Thread.currentThread();
        if (ended) { // Looked at last, since another thread may be ending it.
            thread = null;
        }
        return thread != null;
    }
}
