package dev.barrierscope.gc;

import dev.barrierscope.vm.DiagnosticCommands;
import dev.barrierscope.vm.JdkAccess;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The natives behind the JDK's management beans. The public way to them takes tens of milliseconds. */
final class Management {
    private static final String HELPER = "sun.management.ManagementFactoryHelper";

    private final DiagnosticCommands commands;

    private Management(DiagnosticCommands commands) {
        this.commands = commands;
    }

    /** Returns null on a runtime without the management modules. */
    static @Nullable Management open(JdkAccess access) throws ReflectiveOperationException {
        DiagnosticCommands commands = DiagnosticCommands.open(access);
        return commands != null && access.open("java.management", "sun.management") ? new Management(commands) : null;
    }

    /** Runs a {@code jcmd} command and returns what it printed. */
    String execute(String command) throws ReflectiveOperationException {
        return commands.execute(command);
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
