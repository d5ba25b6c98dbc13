package dev.barrierscope.runtime;

import dev.barrierscope.stub.annotation.ForceInline;
import dev.barrierscope.stub.lang.InjectedProfile;
import dev.barrierscope.stub.lang.MethodHandleImpl;

/**
 * Lets a probe speculate for one site, as C2 does for a branch that was never taken. The probe's own branches cannot, as
 * all sites share their profile. The build moves this class to {@code java.lang.invoke}.
 */
public final class Trap {
    /** The profile of a call that has never run, for which C2 compiles nothing but a way back to the interpreter. */
    private static final int[] NEVER_RUN = new int[2];

    private static final boolean AVAILABLE = link();

    private Trap() {}

    /**
     * C2 leaves out all that follows, and discards the compiled method if it gets here. Change what it assumed, or it
     * will be discarded again. Nothing else depends on it: elsewhere, execution just goes on.
     *
     * @param ofSite looked up by the site's id, so that the probe's own compiled form, which serves all sites, has no trap
     */
    @ForceInline
    @InjectedProfile
    public static void leaveCompiledCode(Object ofSite) {
        if (AVAILABLE && MethodHandleImpl.isCompileConstant(ofSite)) {
            MethodHandleImpl.profileBoolean(true, NEVER_RUN);
            NEVER_RUN[1] = 0; // The interpreter has resumed at that call, and counted it.
        }
    }

    /** On a JDK without these internals, the error must not wait for an application's thread. */
    private static boolean link() {
        try {
            return MethodHandleImpl.profileBoolean(!MethodHandleImpl.isCompileConstant(new Object()), new int[2]);
        } catch (LinkageError missing) {
            return false;
        }
    }
}
