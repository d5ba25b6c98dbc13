package jdk.test.whitebox;

/** The few methods of HotSpot's testing interface that the kernels call. */
public final class WhiteBox {
    static {
        registerNatives();
    }

    private static native void registerNatives();

    public native boolean supportsConcurrentGCBreakpoints();

    public native void concurrentGCAcquireControl0();

    public native boolean concurrentGCRunTo0(String breakpoint);

    public native void concurrentGCReleaseControl0();
}
