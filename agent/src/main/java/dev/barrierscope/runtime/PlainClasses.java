package dev.barrierscope.runtime;

import org.jspecify.annotations.Nullable;

/**
 * Remembers the classes whose constructors only fill in fields. It is a small table of fingerprints, so that it needs no
 * lock and holds no class; one that is crowded out only costs speed.
 */
public final class PlainClasses {
    private static final long[] FINGERPRINTS = new long[1 << 14];

    private PlainClasses() {}

    public static void set(Module module, String className, boolean isPlain) {
        long fingerprint = fingerprint(module, className);
        if (isPlain || FINGERPRINTS[entry(fingerprint)] == fingerprint) {
            FINGERPRINTS[entry(fingerprint)] = isPlain ? fingerprint : 0;
        }
    }

    /** Whether the class and all its superclasses are plain. */
    static boolean contains(Class<?> type) {
        long lane = Lanes.mute();
        try {
            @Nullable Class<?> at = type;
            for (; at != null && at != Object.class && at != Record.class; at = at.getSuperclass()) {
                long fingerprint = fingerprint(at.getModule(), at.getName());
                if (FINGERPRINTS[entry(fingerprint)] != fingerprint) {
                    return false;
                }
            }
            return true;
        } catch (OutOfMemoryError noRoomForTheName) {
            return false;
        } finally {
            if (lane != Lanes.DISCARD) {
                Lanes.countIn(lane);
            }
        }
    }

    private static long fingerprint(Module module, String className) {
        return Fingerprint.mix(System.identityHashCode(module), className);
    }

    private static int entry(long fingerprint) {
        return (int) fingerprint & (FINGERPRINTS.length - 1);
    }
}
