package dev.barrierscope.stub.lang;

/** Becomes {@code jdk.internal.vm.Continuation}, which exists since JDK 19. */
public final class Continuation {
    private Continuation() {}

    public static native void pin();

    public static native void unpin();
}
