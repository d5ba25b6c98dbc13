package dev.barrierscope.it.paths;

import java.util.Arrays;
import jdk.test.whitebox.WhiteBox;

/** Each argument names a part to run. Each marked line is built to take one barrier path. */
@SuppressWarnings({"SelfAssignment", "ManualArrayToCollectionCopy"})
final class Driven {
    static final int TIMES = 300_000;
    static final int CARDS = 20_000;

    /** Elements in a card of 512 bytes, with compressed references. */
    private static final int CARD = 128;

    static Object kept;

    Object field;

    public static void main(String[] args) {
        for (String part : args) {
            switch (part) {
                case "cards" -> cards();
                case "marking" -> marking();
                case "late" -> late();
                case "generations" -> generations();
                case "colours" -> colours();
                case "evacuation" -> evacuation();
                default -> throw new IllegalArgumentException(part);
            }
        }
    }

    private static void cards() {
        warmProbes();
        WhiteBox vm = new WhiteBox();
        Object[] old = new Object[CARDS * CARD]; // Humongous.
        Object[] bulk = new Object[CARDS * CARD];
        System.gc(); // A young pause would dirty the cards of old objects that refer to survivors.
        Driven survivor = new Driven();
        vm.youngGC();
        Driven young = new Driven();
        Object[] source = new Object[100 * CARD];
        Arrays.fill(source, young);
        for (int i = 0; i < TIMES; i++) {
            old[1] = old; // @ same region
            old[2] = null; // @ null
            young.field = old; // @ young
            old[3] = young; // @ dirty
            survivor.field = old; // @ survivor
        }
        for (int i = 1; i < CARDS; i++) {
            old[i * CARD + 3] = young; // @ enqueue
        }
        System.arraycopy(source, 0, bulk, 0, source.length); // @ bulk
        vm.youngGC();
        kept = new Object[] {old, bulk};
    }

    /** A thread that asks for a probe to be compiled makes stores of the JVM's own, which the site would be given. */
    private static void warmProbes() {
        Object[] cell = new Object[1];
        for (int i = 0; i < 20_000; i++) {
            cell[0] = cell;
            cell[0] = null;
        }
    }

    private static void marking() {
        Driven holder = new Driven();
        Object[] empty = new Object[TIMES];
        for (int i = 0; i < TIMES; i++) {
            holder.field = holder; // @ not marking
        }
        new WhiteBox().holdInMarking();
        for (int i = 0; i < TIMES; i++) {
            empty[i] = holder; // @ was null
            holder.field = holder; // @ overwrites
        }
        new WhiteBox().concurrentGCReleaseControl0();
        kept = empty;
    }

    /** These stores are compiled while they have never enqueued. */
    private static void late() {
        warmProbes();
        Object[] old = new Object[CARDS * CARD];
        Object[] rehearsed = new Object[CARDS * CARD];
        System.gc();
        Object[] young = new Object[CARDS];
        // Puts enqueues into the probes' own profile, which would otherwise trap for them.
        for (int i = 1; i < 100; i++) {
            rehearsed[i * CARD] = young;
        }
        for (int i = 0; i < TIMES; i++) {
            storeTwice(young, young, 0);
            clear(young, 0);
        }
        for (int i = 1; i < CARDS; i++) {
            storeTwice(young, old, i * CARD);
        }
        new WhiteBox().holdInMarking();
        for (int i = 1; i < CARDS; i++) {
            clear(old, i * CARD);
        }
        new WhiteBox().concurrentGCReleaseControl0();
    }

    private static void storeTwice(Object[] first, Object[] second, int index) {
        first[1] = first; // @ stays quiet
        second[index] = first; // @ enqueues late
    }

    private static void clear(Object[] array, int index) {
        array[index] = null; // @ clears late
    }

    private static void generations() {
        Driven old = new Driven();
        System.gc();
        Driven young = new Driven();
        Driven other = new Driven();
        for (int i = 0; i < TIMES; i++) {
            old.field = i % 2 == 0 ? young : other; // @ old to young
            young.field = other; // @ young to young
            other.field = i % 4 == 0 ? old : young; // @ half the same
        }
        for (int i = 0; i < TIMES; i++) {
            old.field = i % 256 == 0 ? young : old; // @ every 256th
        }
    }

    private static void colours() {
        Object[] loaded = filled();
        Object[] stored = filled();
        System.gc(); // Leaves every field with a colour of the past.
        Object last = null;
        for (int i = 0; i < TIMES; i++) {
            last = loaded[i]; // @ first load
            stored[i] = last; // @ first store
        }
        for (int i = 0; i < TIMES; i++) {
            last = loaded[i]; // @ second load
            stored[i] = last; // @ second store
        }
        kept = stored;
    }

    /** For a collector that evacuates all the time. */
    private static void evacuation() {
        Object[] objects = filled();
        Object[] nulls = new Object[TIMES];
        for (int round = 0; round < 300; round++) {
            for (int i = 0; i < TIMES; i++) {
                kept = objects[i]; // @ moving
                kept = nulls[i]; // @ nothing to move
            }
        }
    }

    private static Object[] filled() {
        Object[] objects = new Object[TIMES];
        Arrays.setAll(objects, i -> new Object());
        return objects;
    }
}
