package dev.barrierscope.it.counting;

import java.nio.file.Path;
import java.util.Arrays;
import jdk.jfr.Recording;

/** Usage: sites|h2|redefined. Allocates while JFR records every refill and outside-TLAB allocation into events.jfr. */
final class Recorded implements Cloneable {
    static volatile Object kept;

    long first;
    long second;

    public static void main(String[] args) throws Exception {
        try (Recording recording = new Recording()) {
            recording.enable("jdk.ObjectAllocationInNewTLAB").withStackTrace();
            recording.enable("jdk.ObjectAllocationOutsideTLAB").withStackTrace();
            recording.enable("jdk.JavaExceptionThrow").withStackTrace();
            recording.start();
            if (args[0].equals("h2")) {
                kept = Libraries.h2(30_000);
            } else if (args[0].equals("redefined")) {
                Redefining.run();
            } else {
                Thread other = new Thread(Recorded::allocate);
                other.start();
                allocate();
                other.join();
            }
            recording.stop();
            recording.dump(Path.of("events.jfr"));
        }
    }

    private static void allocate() {
        Recorded original = new Recorded();
        Object[] references = new Object[40];
        for (int i = 0; i < 120_000; i++) {
            for (int j = 0; j < 8; j++) {
                kept = new Recorded(); // @ object
                kept = original.copy();
                kept = new Pair(original, references); // @ plain constructor
                kept = new Owner(); // @ inherits a constructor that allocates
            }
            kept = new byte[i % 400]; // @ array
            kept = references.clone(); // @ array clone
            kept = Arrays.copyOf(references, i % 90); // @ copy
            kept = new int[1][i % 80]; // @ grid
            if (i % 100 == 0) {
                kept = new long[1_000 + i % 3_000]; // @ large
            }
        }
    }

    private record Pair(Object left, Object right) {}

    private static class Allocating {
        @SuppressWarnings("unused")
        final Object part = new Object();
    }

    private static final class Owner extends Allocating {}

    private Object copy() {
        try {
            return super.clone(); // @ object clone
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
