package dev.barrierscope.gc;

import dev.barrierscope.model.Collector;
import dev.barrierscope.vm.Memory;
import dev.barrierscope.vm.PerfCounters;
import dev.barrierscope.vm.VmTables;
import java.lang.management.GarbageCollectorMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JVM's own totals of pauses since launch. They cover what the log cannot, and show when it has lost a pause. */
final class PauseCounters {
    record Count(long pauses, long nanos) {
        static final Count ZERO = new Count(0, 0);
    }

    /** Addresses of the performance counters that {@code jstat} reads. */
    private final List<Long> invocations = new ArrayList<>();

    private final List<Long> ticks = new ArrayList<>();
    private long ticksPerSecond;
    /** Coarser, and on G1 before JDK 20 without the Remark and Cleanup pauses. */
    private final List<GarbageCollectorMXBean> beans = new ArrayList<>();

    private PauseCounters() {}

    /** Returns null if this JVM has no such totals. */
    static @Nullable PauseCounters find(VmTables tables, Collector collector, @Nullable Management management)
            throws ReflectiveOperationException {
        PauseCounters counters = new PauseCounters();
        // Shenandoah's performance counters time whole cycles.
        if (collector != Collector.SHENANDOAH && counters.findPerformanceCounters(tables)) {
            return counters;
        }
        if (management == null) {
            return null;
        }
        for (GarbageCollectorMXBean bean : management.collectors()) {
            if (!bean.getName().endsWith(" Cycles")) {
                counters.beans.add(bean);
            }
        }
        return counters;
    }

    /** A pause can stop this thread between two counters, so it reads until two readings agree. */
    Count read() {
        Count count = readOnce();
        for (Count again = readOnce(); again.pauses != count.pauses; again = readOnce()) {
            count = again;
        }
        return count;
    }

    private Count readOnce() {
        long pauses = sumAt(invocations);
        long nanos = ticks.isEmpty() ? 0 : (long) (sumAt(ticks) * (1e9 / ticksPerSecond));
        for (GarbageCollectorMXBean bean : beans) {
            pauses += bean.getCollectionCount();
            nanos += bean.getCollectionTime() * 1_000_000;
        }
        return new Count(pauses, nanos);
    }

    private static long sumAt(List<Long> addresses) {
        long sum = 0;
        for (long address : addresses) {
            sum += Memory.longAt(address);
        }
        return sum;
    }

    private boolean findPerformanceCounters(VmTables tables) {
        for (Map.Entry<String, Long> counter : PerfCounters.addresses(tables).entrySet()) {
            String name = counter.getKey();
            if (name.equals("sun.os.hrt.frequency")) {
                ticksPerSecond = Memory.longAt(counter.getValue());
            } else if (name.startsWith("sun.gc.collector.") && name.endsWith(".invocations")) {
                invocations.add(counter.getValue());
            } else if (name.startsWith("sun.gc.collector.") && name.endsWith(".time")) {
                ticks.add(counter.getValue());
            }
        }
        if (ticksPerSecond <= 0 || ticks.isEmpty()) {
            invocations.clear();
            ticks.clear();
        }
        return !ticks.isEmpty();
    }
}
