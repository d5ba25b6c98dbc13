package jdk.test.whitebox;

/** The few methods of HotSpot's testing interface that the tests need. The JVM looks for this name on the boot path. */
public final class WhiteBox {
    static {
        registerNatives();
    }

    private static native void registerNatives();

    public native void youngGC();

    private native void concurrentGCAcquireControl0();

    /** Lets the cycle go on; Shenandoah would otherwise never exit. */
    public native void concurrentGCReleaseControl0();

    private native boolean concurrentGCRunTo0(String breakpoint);

    /** Starts a concurrent cycle, and keeps it marking. */
    public void holdInMarking() {
        concurrentGCAcquireControl0();
        if (!concurrentGCRunTo0("AFTER MARKING STARTED")) {
            throw new IllegalStateException("marking did not start");
        }
    }
}
