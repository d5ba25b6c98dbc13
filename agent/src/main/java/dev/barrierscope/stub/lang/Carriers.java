package dev.barrierscope.stub.lang;

/** Becomes {@link Thread}. */
public final class Carriers {
    private Carriers() {}

    /** Since JDK 19. */
    public static native Thread currentCarrierThread();
}
