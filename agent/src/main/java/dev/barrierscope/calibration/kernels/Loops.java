package dev.barrierscope.calibration.kernels;

import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.CompilerControl;

/** The timed code: one reference access a turn and no other, so that a turn holds exactly one barrier. */
@CompilerControl(CompilerControl.Mode.DONT_INLINE)
final class Loops {
    static final int TURNS = 2048;

    /** Compressed references in a card of 512 bytes. */
    static final int CARD = 128;

    private Loops() {}

    /** The JIT drops G1's card barrier from the store of a constant null, which leaves the SATB barrier alone. */
    static void clear(@Nullable Object[] slots) {
        for (int i = 0; i < TURNS; i++) {
            slots[i] = null;
        }
    }

    static void fill(@Nullable Object[] slots, @Nullable Object value) {
        for (int i = 0; i < TURNS; i++) {
            slots[i] = value;
        }
    }

    static void fillOnePerCard(@Nullable Object[] slots, Object value) {
        for (int i = 0; i < TURNS; i++) {
            slots[i * CARD] = value;
        }
    }

    /** Reads through each reference, as a barrier may be left out where nothing is done with the object. */
    static int sum(Cell[] cells) {
        int sum = 0;
        for (int i = 0; i < TURNS; i++) {
            sum += cells[i].number;
        }
        return sum;
    }

    static final class Cell {
        int number = 1;
    }
}
