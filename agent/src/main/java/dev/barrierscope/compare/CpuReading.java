package dev.barrierscope.compare;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Running totals of CPU time at one moment.
 *
 * @param childSeconds of all that this process has started, running or ended
 */
record CpuReading(long nanos, Proc.Machine machine, double ownSeconds, double childSeconds) {
    static @Nullable CpuReading take(@Nullable ProcessTree running) {
        double unreaped = running == null ? 0 : running.cpuSeconds();
        Proc.Stat self = Proc.stat(ProcessHandle.current().pid());
        Proc.Machine machine = Proc.machine();
        return self == null || machine == null
                ? null
                : new CpuReading(System.nanoTime(), machine, self.ownSeconds(), self.childSeconds() + unreaped);
    }

    /** What was used since an earlier reading, by the children and by everything else. */
    Map<Figure, Double> since(CpuReading start) {
        double children = childSeconds - start.childSeconds;
        double busy = machine.busySeconds() - start.machine.busySeconds();
        double other = Math.max(0, busy - children - (ownSeconds - start.ownSeconds));
        double steal = machine.stealSeconds() - start.machine.stealSeconds();
        double capacity = (nanos - start.nanos) / 1e9 * machine.processors();
        return Map.of(
                Figure.CPU,
                children,
                Figure.OTHER_CPU,
                other,
                Figure.STEAL,
                steal,
                Figure.NOISE,
                (other + steal) / capacity);
    }
}
