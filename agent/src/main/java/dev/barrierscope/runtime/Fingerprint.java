package dev.barrierscope.runtime;

/** Hashes of 64 bits, for tables that must not hold what they stand for. */
public final class Fingerprint {
    private Fingerprint() {}

    public static long mix(long hash, int value) {
        return Long.rotateLeft((hash ^ value) * 0x9E3779B97F4A7C15L, 29);
    }

    public static long mix(long hash, String text) {
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash, text.charAt(i));
        }
        return hash;
    }
}
