package dev.barrierscope.gc;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Turns bytes into strings, and allocates only for a name that is new. It bounds every table keyed by name. */
final class Names {
    static final int LIMIT = 512;
    static final String OVERFLOW = "(further names)";

    private static final int SLOTS = 2 * LIMIT;

    private final byte[][] keys = new byte[SLOTS][];
    private final String[] names = new String[SLOTS];
    private int count;

    String of(byte[] bytes, int from, int to) {
        int length = to - from;
        int slot = length == 0 ? 0 : (length * 31 + bytes[from] * 67 + bytes[from + length / 2] * 7 + bytes[to - 1]);
        for (slot &= SLOTS - 1; keys[slot] != null; slot = (slot + 1) & (SLOTS - 1)) {
            if (Arrays.equals(keys[slot], 0, keys[slot].length, bytes, from, to)) {
                return names[slot];
            }
        }
        if (count == LIMIT) {
            return OVERFLOW;
        }
        names[slot] = new String(bytes, from, length, StandardCharsets.ISO_8859_1);
        keys[slot] = Arrays.copyOfRange(bytes, from, to);
        count++;
        return names[slot];
    }
}
