package dev.barrierscope.vm;

import dev.barrierscope.stub.access.SharedSecrets;

/** Runs a task as the JVM ends, after the application's own shutdown hooks, whose work then still counts. */
public final class ExitHook {
    /** The JDK runs its ten slots in order, and uses the first three. */
    private static final int LAST_SLOT = 9;

    private static final int FIRST_FREE_SLOT = 3;

    private ExitHook() {}

    /** Without reflection, for which newer JDKs would first generate classes. */
    public static void register(Vm vm, Runnable task) {
        vm.access().open("java.base", "jdk.internal.access");
        for (int slot = LAST_SLOT - 2; ; slot--) { // Other agents like the very last.
            try {
                SharedSecrets.getJavaLangAccess().registerShutdownHook(slot, true, task);
                return;
            } catch (InternalError taken) {
                if (slot == FIRST_FREE_SLOT) {
                    throw new IllegalStateException("other agents hold all of the JDK's exit hooks", taken);
                }
            }
        }
    }
}
