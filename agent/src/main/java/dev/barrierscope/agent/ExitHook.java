package dev.barrierscope.agent;

import dev.barrierscope.vm.Vm;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Runs a task as the JVM ends, after the application's own shutdown hooks, whose work then still counts. */
final class ExitHook {
    /** The JDK runs its ten slots in order, and uses the first three. */
    private static final int LAST_SLOT = 9;

    private static final int FIRST_FREE_SLOT = 3;

    private ExitHook() {}

    static void register(Vm vm, Runnable task) throws ReflectiveOperationException {
        vm.access().open("java.base", "java.lang");
        Method add =
                Class.forName("java.lang.Shutdown").getDeclaredMethod("add", int.class, boolean.class, Runnable.class);
        add.setAccessible(true);
        for (int slot = LAST_SLOT - 2; ; slot--) { // Other agents like the very last.
            try {
                add.invoke(null, slot, true, task);
                return;
            } catch (InvocationTargetException taken) {
                if (slot == FIRST_FREE_SLOT) {
                    throw taken;
                }
            }
        }
    }
}
