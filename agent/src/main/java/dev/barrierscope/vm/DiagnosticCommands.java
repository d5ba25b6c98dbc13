package dev.barrierscope.vm;

import dev.barrierscope.stub.misc.Unsafe;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@code jcmd} commands in this JVM. The public way leads through the platform MBean server, which takes tens of
 * milliseconds and would fix the application's {@code LogManager}.
 */
public final class DiagnosticCommands {
    private final Object bean;
    private final Method execute;

    private DiagnosticCommands(Object bean, Method execute) {
        this.bean = bean;
        this.execute = execute;
    }

    /** Returns null on a runtime without the module {@code jdk.management}. */
    public static @Nullable DiagnosticCommands open(JdkAccess access) throws ReflectiveOperationException {
        if (!access.open("jdk.management", "com.sun.management.internal")) {
            return null;
        }
        Class.forName("com.sun.management.internal.PlatformMBeanProviderImpl"); // Loads the native library.
        Class<?> type = Class.forName("com.sun.management.internal.DiagnosticCommandImpl");
        Method execute = type.getDeclaredMethod("executeDiagnosticCommand", String.class);
        execute.setAccessible(true);
        // The native method uses no field, and the constructor would load dozens of classes before main.
        return new DiagnosticCommands(Unsafe.getUnsafe().allocateInstance(type), execute);
    }

    /** Returns what the command printed. */
    public String execute(String command) throws ReflectiveOperationException {
        return (String) execute.invoke(bean, command);
    }
}
