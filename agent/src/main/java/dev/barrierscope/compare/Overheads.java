package dev.barrierscope.compare;

import dev.barrierscope.model.BarrierTime;
import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Comparison.Interval;
import dev.barrierscope.model.ComparisonResult.Lbo;
import dev.barrierscope.model.ComparisonResult.Split;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The lower-bound overhead of Cai, Blackburn, Bond and Maas (ISPASS 2022), and its causes. Any collector's cost outside
 * its pauses is at least the cost of the program with a free collector, so the least of these is the baseline.
 */
final class Overheads {
    private final Workload workload;
    private final @Nullable Baseline wallBaseline;
    private final @Nullable Baseline cpuBaseline;

    record Baseline(Standing standing, double seconds) {}

    /** CPU time by where it was spent. */
    private record Parts(double pauses, double concurrent, double jit, double application) {}

    Overheads(List<Standing> standings, Workload workload) {
        this.workload = workload;
        wallBaseline = least(standings, workload.distilled(Figure.WALL, Figure.PAUSE_TOTAL));
        cpuBaseline = least(standings, workload.distilled(Figure.CPU, Figure.PAUSE_CPU));
    }

    @Nullable
    Baseline cpuBaseline() {
        return cpuBaseline;
    }

    @Nullable
    Lbo lbo(Standing standing) {
        Interval wall = ratio(standing, Figure.WALL, wallBaseline);
        Interval cpu = ratio(standing, Figure.CPU, cpuBaseline);
        return wall == null ? null : new Lbo(wall.mean(), cpu == null ? null : cpu.mean(), wall, cpu);
    }

    @Nullable
    Split split(Standing standing, Function<Standing, @Nullable BarrierTime> barrierTimes) {
        Baseline baseline = cpuBaseline;
        Parts own = parts(standing);
        Parts base = baseline == null ? null : parts(baseline.standing());
        if (baseline == null || own == null || base == null) {
            return null;
        }
        double concurrent = own.concurrent() - base.concurrent();
        double jit = own.jit() - base.jit();
        double rest = own.application() - base.application();
        double overhead = own.pauses() + concurrent + jit + rest;
        BarrierTime barriers = barrierTimes.apply(standing);
        BarrierTime baseBarriers = barrierTimes.apply(baseline.standing());
        // The rest is a difference, so it takes both estimates to explain any of it.
        boolean baseKnown = baseBarriers != null || baseline.standing().collector() == Collector.EPSILON;
        double explained = baseKnown ? Math.max(0, middle(barriers) - middle(baseBarriers)) : 0;
        Double unexplained = overhead > 0 ? Math.min(1, Math.max(0, rest - explained) / overhead) : null;
        return new Split(
                baseline.standing().name(),
                baseline.seconds(),
                overhead,
                own.pauses(),
                concurrent,
                jit,
                rest,
                barriers,
                unexplained);
    }

    private @Nullable Parts parts(Standing standing) {
        Double total = standing.mean(workload.cost(Figure.CPU));
        Double pauses = standing.mean(workload.cost(Figure.PAUSE_CPU));
        Double collector = standing.mean(workload.cost(Figure.COLLECTOR_CPU));
        Double jit = standing.mean(workload.cost(Figure.JIT_CPU));
        if (total == null || pauses == null || collector == null || jit == null) {
            return null;
        }
        double concurrent = Math.max(0, collector - pauses);
        return new Parts(pauses, concurrent, jit, total - pauses - concurrent - jit);
    }

    private @Nullable Interval ratio(Standing standing, Figure figure, @Nullable Baseline baseline) {
        Interval total = standing.interval(workload.cost(figure));
        return total == null || baseline == null ? null : Statistics.divide(total, baseline.seconds());
    }

    private static @Nullable Baseline least(List<Standing> standings, Function<Trial, @Nullable Double> distilled) {
        Baseline least = null;
        for (Standing standing : standings) {
            Double seconds = standing.mean(distilled);
            if (seconds != null && seconds > 0 && (least == null || seconds < least.seconds())) {
                least = new Baseline(standing, seconds);
            }
        }
        return least;
    }

    private static double middle(@Nullable BarrierTime time) {
        return time == null ? 0 : (time.lowSeconds() + time.highSeconds()) / 2;
    }
}
