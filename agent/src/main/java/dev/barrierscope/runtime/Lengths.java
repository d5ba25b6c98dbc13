package dev.barrierscope.runtime;

import dev.barrierscope.stub.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** An array's length, or zero for null, so that the program's own instruction gets to throw with its own message. */
public final class Lengths {
    private Lengths() {}

    @ForceInline
    public static int of(Object @Nullable [] array) {
        return array == null ? 0 : array.length;
    }

    @ForceInline
    public static int of(boolean @Nullable [] array) {
        return array == null ? 0 : array.length;
    }

    @ForceInline
    public static int of(byte @Nullable [] array) {
        return array == null ? 0 : array.length;
    }

    @ForceInline
    public static int of(char @Nullable [] array) {
        return array == null ? 0 : array.length;
    }

    @ForceInline
    public static int of(short @Nullable [] array) {
        return array == null ? 0 : array.length;
    }

    @ForceInline
    public static int of(int @Nullable [] array) {
        return array == null ? 0 : array.length;
    }

    @ForceInline
    public static int of(long @Nullable [] array) {
        return array == null ? 0 : array.length;
    }

    @ForceInline
    public static int of(float @Nullable [] array) {
        return array == null ? 0 : array.length;
    }

    @ForceInline
    public static int of(double @Nullable [] array) {
        return array == null ? 0 : array.length;
    }
}
