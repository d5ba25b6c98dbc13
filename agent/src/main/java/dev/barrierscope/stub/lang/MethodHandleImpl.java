package dev.barrierscope.stub.lang;

/** Becomes the class of this name in {@code java.lang.invoke}. C2 replaces both methods. */
public final class MethodHandleImpl {
    private MethodHandleImpl() {}

    /** Counts the result. C2 takes a constant array for the profile of this call. */
    public static native boolean profileBoolean(boolean result, int[] counts);

    /** False everywhere but in C2's code. */
    public static native boolean isCompileConstant(Object value);
}
