package dev.barrierscope.calibration.kernels;

import java.io.IOException;
import java.io.InputStream;
import java.security.ProtectionDomain;
import java.util.Objects;
import jdk.test.whitebox.WhiteBox;

/** Holds a concurrent collector at the start of marking, through HotSpot's testing interface. */
final class MarkingPhase {
    private MarkingPhase() {}

    /** Call it once in a JVM. A collector that cannot be held, such as Epsilon, is left as it is. */
    static void hold() throws IOException, ReflectiveOperationException {
        defineInBootLoader("jdk.test.whitebox.WhiteBox");
        WhiteBox vm = new WhiteBox();
        if (vm.supportsConcurrentGCBreakpoints()) {
            vm.concurrentGCAcquireControl0();
            if (!vm.concurrentGCRunTo0("AFTER MARKING STARTED")) {
                throw new IllegalStateException("the collector did not stop in its marking phase");
            }
        }
    }

    static void release() {
        WhiteBox vm = new WhiteBox();
        if (vm.supportsConcurrentGCBreakpoints()) {
            vm.concurrentGCReleaseControl0();
        }
    }

    /** HotSpot binds the testing interface only to a class of the boot loader. */
    private static void defineInBootLoader(String name) throws IOException, ReflectiveOperationException {
        byte[] bytes;
        try (InputStream in = MarkingPhase.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
            bytes = Objects.requireNonNull(in).readAllBytes();
        }
        Class<?> unsafe = Class.forName("jdk.internal.misc.Unsafe");
        unsafe.getMethod(
                        "defineClass",
                        String.class,
                        byte[].class,
                        int.class,
                        int.class,
                        ClassLoader.class,
                        ProtectionDomain.class)
                .invoke(unsafe.getMethod("getUnsafe").invoke(null), name, bytes, 0, bytes.length, null, null);
    }
}
