package dev.barrierscope.compare;

import dev.barrierscope.model.Comparison.BarrierCost;
import dev.barrierscope.model.Comparison.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Measures barriers on a stock JVM: passive Shenandoah has none, and lets each be switched on alone. */
final class BarrierExperiment {
    /** The first has no barrier. */
    static final List<Arm> ARMS = List.of(
            new Arm("no", "-XX:-ShenandoahSATBBarrier"),
            new Arm("store", "-XX:+ShenandoahSATBBarrier"),
            new Arm("load", "-XX:+ShenandoahLoadRefBarrier"));

    record Arm(String barrier, String flag) {
        String name() {
            return "passive, " + barrier + " barrier";
        }

        List<String> flags() {
            return List.of(
                    "-XX:+UseShenandoahGC", "-XX:+UnlockDiagnosticVMOptions", "-XX:ShenandoahGCMode=passive", flag);
        }
    }

    private BarrierExperiment() {}

    /** @param standings one for each arm, in their order */
    static List<BarrierCost> costs(List<Standing> standings, Workload workload) {
        return List.of(
                cost(ARMS.get(1), standings.get(0), standings.get(1), workload),
                cost(ARMS.get(2), standings.get(0), standings.get(2), workload));
    }

    private static BarrierCost cost(Arm arm, Standing off, Standing on, Workload workload) {
        String subject = "Shenandoah's " + arm.barrier() + " barrier";
        Interval wall = increase(off, on, workload.distilled(Figure.WALL, Figure.PAUSE_TOTAL));
        if (wall == null || workload.unknown()) {
            Trial failure = off.failure() != null ? off.failure() : on.failure();
            String why = failure != null
                    ? "passive Shenandoah " + failure.failure()
                    : wall == null ? "its runs are not done" : "nothing says how much work each run did";
            return new BarrierCost(arm.barrier(), arm.flag(), null, null, subject + " was not measured: " + why + ".");
        }
        // A passive collector works only in pauses.
        Interval cpu = increase(off, on, workload.distilled(Figure.CPU, Figure.COLLECTOR_CPU));
        return new BarrierCost(arm.barrier(), arm.flag(), wall, cpu, subject + finding(wall, cpu));
    }

    private static String finding(Interval wall, @Nullable Interval cpu) {
        if (wall.low() == null) {
            return " changed wall time outside pauses by " + Text.percent(wall.mean()) + " in a single run.";
        }
        List<String> costs = new ArrayList<>();
        if (isAboveZero(wall)) {
            costs.add(Text.percent(wall.mean()) + " to wall time" + range(wall));
        }
        if (cpu != null && isAboveZero(cpu)) {
            costs.add(Text.percent(cpu.mean()) + " to CPU time" + range(cpu));
        }
        return costs.isEmpty()
                ? ", switched on alone, has no cost that these runs could show" + range(wall) + "."
                : ", switched on alone, adds " + Text.list(costs) + " outside pauses.";
    }

    private static boolean isAboveZero(Interval interval) {
        return interval.low() != null && interval.low() > 0;
    }

    private static String range(Interval interval) {
        return interval.low() == null || interval.high() == null
                ? ""
                : " (" + Text.percent(interval.low()) + " to " + Text.percent(interval.high()) + ")";
    }

    private static @Nullable Interval increase(Standing off, Standing on, Function<Trial, @Nullable Double> cost) {
        double[] before = off.values(cost);
        double[] after = on.values(cost);
        return before.length == 0 || after.length == 0 ? null : Statistics.increase(before, after);
    }
}
