package dev.barrierscope.runtime;

import static dev.barrierscope.runtime.Lanes.DISCARD;
import static dev.barrierscope.runtime.Lanes.HAS_VIRTUAL;
import static dev.barrierscope.runtime.Lanes.ID_MASK;
import static dev.barrierscope.runtime.Lanes.TABLE;
import static dev.barrierscope.runtime.Lanes.TID;
import static dev.barrierscope.runtime.Lanes.UNSAFE;
import static dev.barrierscope.runtime.Lanes.get;
import static dev.barrierscope.runtime.Lanes.put;

import dev.barrierscope.stub.annotation.DontInline;
import dev.barrierscope.stub.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Probes that hand a random sample of reference accesses to {@link Hooks}, just before they happen. An access is named by
 * a holder and a position: an array's index, an offset given to {@code Unsafe}, or nothing for a field.
 */
public final class Samples {
    public static final int LOAD_INTERVAL = 1024;
    public static final int STORE_INTERVAL = 256;

    /** C2 replaces no longer array by its elements, so a branch on this folds away wherever escaping would matter. */
    public static final int LONGEST_REMOVABLE_ARRAY = 64;

    private Samples() {}

    @ForceInline
    public static void load(@Nullable Object holder, int site) {
        if (isDue(Lane.LOAD_COUNTDOWN)) {
            take(false, null, holder, 0, null, site);
        }
    }

    @ForceInline
    public static void arrayLoad(@Nullable Object array, int index, int site) {
        handleLoad(null, array, index, site);
    }

    @ForceInline
    public static void handleLoad(@Nullable Object handle, @Nullable Object holder, long position, int site) {
        if (isDue(Lane.LOAD_COUNTDOWN)) {
            take(false, handle, holder, position, null, site);
        }
    }

    @ForceInline
    public static void longArrayLoad(@Nullable Object array, int index, int site) {
        longArrayHandleLoad(null, array, index, site);
    }

    @ForceInline
    public static void longArrayHandleLoad(@Nullable Object handle, @Nullable Object holder, long position, int site) {
        if (holder instanceof Object[] array && array.length > LONGEST_REMOVABLE_ARRAY) {
            handleLoad(handle, array, position, site);
        }
    }

    @ForceInline
    public static void store(@Nullable Object holder, @Nullable Object value, int site) {
        handleStore(null, holder, 0, value, site);
    }

    /** Takes and returns the value, as only that order can be arranged on the operand stack. */
    @ForceInline
    public static @Nullable Object arrayStore(@Nullable Object value, @Nullable Object array, int index, int site) {
        handleStore(null, array, index, value, site);
        return value;
    }

    @ForceInline
    public static void handleStore(
            @Nullable Object handle, @Nullable Object holder, long position, @Nullable Object value, int site) {
        if (isDue(Lane.STORE_COUNTDOWN)) {
            take(true, handle, holder, position, value, site);
        }
    }

    @ForceInline
    public static void afterStore() {
        if (get(Lanes.current() + Lane.SAMPLE_SITE) != 0) {
            followUp();
        }
    }

    @ForceInline
    private static boolean isDue(int countdown) {
        Thread thread = HAS_VIRTUAL ? Lanes.carrier() : Thread.currentThread();
        long at = TABLE[(int) UNSAFE.getLong(thread, TID) & ID_MASK] + countdown;
        long left = UNSAFE.getLong(null, at) - 1;
        UNSAFE.putLong(null, at, left);
        return left <= 0;
    }

    @DontInline
    private static void take(
            boolean store,
            @Nullable Object handle,
            @Nullable Object holder,
            long position,
            @Nullable Object value,
            int site) {
        long lane = Lanes.current();
        long countdown = lane + (store ? Lane.STORE_COUNTDOWN : Lane.LOAD_COUNTDOWN);
        boolean seeded = get(countdown) == 0; // A new lane's first access would otherwise always be taken.
        // Geometric gaps give every access the same chance, whatever the loops around it.
        double uniform = ((Lanes.random(lane) >>> 11) + 1) * 0x1p-53;
        double gap = Math.log(uniform) / Math.log(1 - 1.0 / (store ? STORE_INTERVAL : LOAD_INTERVAL));
        put(countdown, 1 + (long) gap);
        if (seeded && lane != DISCARD && Hooks.sample(store, handle, holder, position, value, site)) {
            put(lane + Lane.SAMPLE_SITE, site);
            put(lane + Lane.SAMPLE_PAUSES, Timings.pauses());
            put(lane + Lane.SAMPLE_CLOCK, System.nanoTime());
        }
    }

    @DontInline
    private static void followUp() {
        long now = System.nanoTime();
        long lane = Lanes.current();
        int site = (int) get(lane + Lane.SAMPLE_SITE);
        put(lane + Lane.SAMPLE_SITE, 0);
        Hooks.followUp(site, now - get(lane + Lane.SAMPLE_CLOCK), get(lane + Lane.SAMPLE_PAUSES));
    }
}
