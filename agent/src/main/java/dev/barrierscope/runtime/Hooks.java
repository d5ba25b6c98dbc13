package dev.barrierscope.runtime;

import dev.barrierscope.stub.lang.Continuation;
import org.jspecify.annotations.Nullable;

/** Calls the {@link Listener} with counting muted, and keeps whatever goes wrong in there from the application. */
final class Hooks {
    private static final int SLOW_EVENT = 0;
    private static final int LOAD = 1;
    private static final int STORE = 2;
    private static final int AFTER_STORE = 3;

    private Hooks() {}

    static @Nullable Class<?> classOf(int site) {
        Listener target = Controls.listener;
        // Not muted: loading the class is the application's own work, which its next instruction would do.
        return target == null ? null : target.classOf(site);
    }

    static void slowEvent(int event) {
        call(SLOW_EVENT, null, null, null, 0, 0, event);
    }

    static boolean sample(
            boolean store,
            @Nullable Object handle,
            @Nullable Object holder,
            long position,
            @Nullable Object value,
            int site) {
        return call(store ? STORE : LOAD, handle, holder, value, position, 0, site);
    }

    static void followUp(int site, long nanos, long pausesBefore) {
        call(AFTER_STORE, null, null, null, nanos, pausesBefore, site);
    }

    /** One method with loose arguments, because a lambda would allocate and be linked lazily. */
    private static boolean call(
            int what,
            @Nullable Object handle,
            @Nullable Object holder,
            @Nullable Object value,
            long amount,
            long pauses,
            int id) {
        Listener target = Controls.listener;
        if (target == null || Lanes.current() == Lanes.DISCARD) {
            return false;
        }
        // It is the carrier that is muted. Were its virtual thread to move on at a contended monitor, it would stay so.
        boolean isVirtual = Thread.currentThread().getClass() == Lanes.VIRTUAL;
        if (isVirtual) {
            Continuation.pin();
        }
        long lane = Lanes.DISCARD;
        try {
            lane = Lanes.mute();
            switch (what) {
                case SLOW_EVENT -> target.slowEvent(lane, id);
                case LOAD -> target.sampleLoad(lane, handle, holder, amount, id);
                case STORE -> {
                    return target.sampleStore(lane, handle, holder, amount, value, id);
                }
                default -> target.afterStore(lane, id, amount, pauses);
            }
            return false;
        } catch (RuntimeException | VirtualMachineError | LinkageError lost) {
            return false; // One sample or stack trace fewer.
        } finally {
            if (lane != Lanes.DISCARD) {
                Lanes.countIn(lane);
            }
            if (isVirtual) {
                Continuation.unpin();
            }
        }
    }
}
