package dev.barrierscope.calibration.kernels;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.CompilerControl;

/**
 * The timed code. A turn makes four accesses, as a turn of one takes a whole number of cycles, whose spare room would
 * hide a fast path.
 */
final class Loops {
    static final int ACCESSES = 2048;

    /** Compressed references in a card of 512 bytes. */
    static final int CARD = 128;

    /**
     * An opaque read orders no memory in the processor, but stops the JIT from lifting a barrier's read of the
     * collector's state out of the loop, which the calls in most real code prevent too.
     */
    private static final VarHandle FENCE;

    @SuppressWarnings("UnusedVariable") // Read through FENCE.
    private static int fenced;

    static {
        try {
            FENCE = MethodHandles.lookup().findStaticVarHandle(Loops.class, "fenced", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private Loops() {}

    /** The JIT drops G1's card barrier from the store of a constant null, which leaves the SATB barrier alone. */
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    static void clear(@Nullable Object[] slots) {
        VarHandle fence = FENCE;
        for (int i = 0; i < ACCESSES; i += 4) {
            store(fence, slots, i, null);
            store(fence, slots, i + 1, null);
            store(fence, slots, i + 2, null);
            store(fence, slots, i + 3, null);
        }
    }

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    static void fill(@Nullable Object[] slots, @Nullable Object value) {
        VarHandle fence = FENCE;
        for (int i = 0; i < ACCESSES; i += 4) {
            store(fence, slots, i, value);
            store(fence, slots, i + 1, value);
            store(fence, slots, i + 2, value);
            store(fence, slots, i + 3, value);
        }
    }

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    static void fillOnePerCard(@Nullable Object[] slots, Object value) {
        VarHandle fence = FENCE;
        for (int i = 0; i < ACCESSES; i += 4) {
            store(fence, slots, i * CARD, value);
            store(fence, slots, (i + 1) * CARD, value);
            store(fence, slots, (i + 2) * CARD, value);
            store(fence, slots, (i + 3) * CARD, value);
        }
    }

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    static int sum(Cell[] cells) {
        VarHandle fence = FENCE;
        int sum = 0;
        for (int i = 0; i < ACCESSES; i += 4) {
            sum += load(fence, cells, i) + load(fence, cells, i + 1);
            sum += load(fence, cells, i + 2) + load(fence, cells, i + 3);
        }
        return sum;
    }

    @CompilerControl(CompilerControl.Mode.INLINE)
    private static void store(VarHandle fence, @Nullable Object[] slots, int index, @Nullable Object value) {
        int unused = (int) fence.getOpaque();
        slots[index] = value;
    }

    /** Reads through the reference, as a barrier may be left out where nothing is done with the object. */
    @CompilerControl(CompilerControl.Mode.INLINE)
    private static int load(VarHandle fence, Cell[] cells, int index) {
        int unused = (int) fence.getOpaque();
        return cells[index].number;
    }

    static final class Cell {
        int number = 1;
    }
}
