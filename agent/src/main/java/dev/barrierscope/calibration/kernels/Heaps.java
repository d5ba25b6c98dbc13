package dev.barrierscope.calibration.kernels;

import static dev.barrierscope.calibration.kernels.Loops.ACCESSES;
import static dev.barrierscope.calibration.kernels.Loops.CARD;

import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The states of the heap that send an access down each path. The kernels do not allocate, so these states last. */
public final class Heaps {
    /** A kernel that collects before each call is called too seldom to be compiled unless its loop is run first. */
    private static final int CALLS_TO_COMPILE = 2000;

    private Heaps() {}

    /** Young slots and an old value, which are therefore in different regions. */
    @State(Scope.Thread)
    public static class Young {
        final Object old = new Object();

        @Nullable
        Object[] slots = {};

        @Nullable
        Object nothing;

        @Setup
        public void arrange() {
            System.gc();
            slots = new Object[ACCESSES];
        }
    }

    /** Old slots and a young value. Their few cards never fill a buffer, so nothing cleans them. */
    @State(Scope.Thread)
    public static class Old {
        final @Nullable Object[] slots = new Object[ACCESSES];
        Object young = this;

        @Setup
        public void arrange() {
            System.gc();
            young = new Object();
        }
    }

    /** Old slots on many cards, which a collection cleans before each call. */
    @State(Scope.Thread)
    public static class CleanCards {
        final @Nullable Object[] slots = new Object[ACCESSES * CARD];
        Object young = this;

        @Setup
        public void compile() {
            for (int i = 0; i < CALLS_TO_COMPILE; i++) {
                Loops.fillOnePerCard(slots, slots);
            }
        }

        @Setup(Level.Invocation)
        public void clean() {
            System.gc();
            young = new Object();
        }
    }

    /** The collector is held in its marking phase. What is allocated now counts as marked, so no work piles up. */
    @State(Scope.Thread)
    public static class Marking {
        @Nullable
        Object[] slots = {};

        @Setup
        public void arrange() throws IOException, ReflectiveOperationException {
            MarkingPhase.hold();
            slots = new Object[ACCESSES];
        }

        @TearDown
        public void release() {
            MarkingPhase.release();
        }
    }

    /** References to distinct objects. */
    @State(Scope.Thread)
    public static class Cells {
        final Loops.Cell[] cells = new Loops.Cell[ACCESSES];

        @Setup
        public void arrange() {
            Arrays.setAll(cells, i -> new Loops.Cell());
        }
    }

    /** A cycle of ZGC before each call leaves every reference in the heap with a stale colour. */
    @State(Scope.Thread)
    public static class Stale {
        final Loops.Cell[] cells = new Loops.Cell[ACCESSES];
        final @Nullable Object[] slots = new Object[ACCESSES];

        @Setup
        public void compile() {
            Arrays.setAll(cells, i -> new Loops.Cell());
            for (int i = 0; i < CALLS_TO_COMPILE; i++) {
                Loops.fill(slots, Loops.sum(cells) > 0 ? slots : null);
            }
        }

        @Setup(Level.Invocation)
        public void collect() {
            System.gc();
        }
    }
}
