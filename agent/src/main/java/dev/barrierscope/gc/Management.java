package dev.barrierscope.gc;

import dev.barrierscope.stub.misc.Unsafe;
import dev.barrierscope.vm.JdkAccess;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The natives behind the JDK's management beans. The public way to them takes tens of milliseconds, and for diagnostic
 * commands it leads through the platform MBean server, which would fix the application's {@code LogManager}.
 */
final class Management {
    private static final String COMMANDS = "com.sun.management.internal.DiagnosticCommandImpl";
    private static final String HELPER = "sun.management.ManagementFactoryHelper";

    private final Object commands;
    private final Method execute;

    private Management(Object commands, Method execute) {
        this.commands = commands;
        this.execute = execute;
    }

    /** Returns null on a runtime without the management modules. */
    static @Nullable Management open(JdkAccess access) throws ReflectiveOperationException {
        if (!access.open("jdk.management", "com.sun.management.internal")
                || !access.open("java.management", "sun.management")) {
            return null;
        }
        Class.forName("com.sun.management.internal.PlatformMBeanProviderImpl"); // Loads the native library.
        // The native method uses no field, and the constructor would load dozens of classes before main.
        Object commands = Unsafe.getUnsafe().allocateInstance(Class.forName(COMMANDS));
        return new Management(commands, method(COMMANDS, "executeDiagnosticCommand", String.class));
    }

    /** Runs a {@code jcmd} command and returns what it printed. */
    String execute(String command) throws ReflectiveOperationException {
        return (String) execute.invoke(commands, command);
    }

    @SuppressWarnings("unchecked") // The method's declared type.
    List<GarbageCollectorMXBean> collectors() throws ReflectiveOperationException {
        return (List<GarbageCollectorMXBean>)
                method(HELPER, "getGarbageCollectorMXBeans").invoke(null);
    }

    /** The natives that read threads, which start-up has no need of. */
    ThreadCounters threadCounters() throws ReflectiveOperationException {
        return new ThreadCounters();
    }

    private static Method method(String type, String name, Class<?>... parameters) throws ReflectiveOperationException {
        Method method = Class.forName(type).getDeclaredMethod(name, parameters);
        method.setAccessible(true);
        return method;
    }

    static final class ThreadCounters {
        private final Object internalThreads;
        private final Method cpuTimes;
        private final @Nullable Method allocated;

        private ThreadCounters() throws ReflectiveOperationException {
            internalThreads = method(HELPER, "getHotspotThreadMBean").invoke(null);
            cpuTimes = method("sun.management.HotspotThread", "getInternalThreadCpuTimes");
            allocated = totalAllocated();
        }

        /** Nanoseconds of CPU time by thread name, for the JVM's own threads. */
        @SuppressWarnings("unchecked") // The method's declared type.
        Map<String, Long> internalCpuTimes() throws ReflectiveOperationException {
            return (Map<String, Long>) cpuTimes.invoke(internalThreads);
        }

        boolean countsAllocation() {
            return allocated != null;
        }

        /** By all threads since launch, ended ones included, or null before JDK 17.0.9. */
        @Nullable
        Long allocatedBytes() throws ReflectiveOperationException {
            return allocated == null ? null : (Long) allocated.invoke(null);
        }

        private static @Nullable Method totalAllocated() throws ReflectiveOperationException {
            try {
                return method("sun.management.ThreadImpl", "getTotalThreadAllocatedMemory");
            } catch (NoSuchMethodException e) {
                return null;
            }
        }
    }
}
