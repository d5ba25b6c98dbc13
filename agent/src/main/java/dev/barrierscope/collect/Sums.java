package dev.barrierscope.collect;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Basis;
import dev.barrierscope.model.Op;
import dev.barrierscope.model.Site;
import dev.barrierscope.model.Totals;
import dev.barrierscope.options.CountLevel;
import dev.barrierscope.rewrite.ProbePlan;
import dev.barrierscope.rewrite.ProbedSite;
import dev.barrierscope.runtime.Allocations;
import dev.barrierscope.runtime.Samples;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds sites up to the profile's totals. */
@SuppressWarnings("EnumOrdinal") // Ordinals index the counters, and are never saved.
final class Sums {
    private static final List<String> TYPES =
            List.of(Site.REFERENCE, "boolean", "byte", "char", "short", "int", "long", "float", "double");
    private static final Op[] OPS = Op.values();

    private final PathModel model;
    private final SiteFigures figures;
    private final long[][] counts = new long[OPS.length][TYPES.size()];
    private final long[] allocation = new long[Allocations.IDS];
    private final long[] paths = new long[SitePaths.FIGURES];
    private final long[] checks = new long[SitePaths.FIGURES];

    // The sites' samples are independent, so their variances add. Sites without one can only add to a total.
    private final double[] variances = new double[SitePaths.FIGURES];
    private final double[] squaredCheckErrors = new double[SitePaths.FIGURES];
    private final double[] unsampled = new double[SitePaths.FIGURES];

    Sums(PathModel model, SiteFigures figures) {
        this.model = model;
        this.figures = figures;
    }

    /** The site's paths must just have been computed. */
    void add(ProbedSite site, long[] values) {
        boolean allocates = site.op.isAllocation();
        counts[site.op.ordinal()][allocates ? 0 : TYPES.indexOf(site.type)] += values[0];
        for (int i = 0; allocates && i < allocation.length; i++) {
            allocation[i] += SiteFigures.allocation(values, i);
        }
        SitePaths of = figures.paths;
        for (int left = of.known | of.missed; left != 0; left &= left - 1) {
            int figure = Integer.numberOfTrailingZeros(left);
            paths[figure] += of.counts[figure];
            checks[figure] += of.checkCounts[figure];
            squaredCheckErrors[figure] += of.checkErrors[figure] * of.checkErrors[figure];
            if (of.has(figure)) {
                variances[figure] += of.variances[figure];
            } else {
                unsampled[figure] += of.errors[figure];
            }
        }
    }

    /** Counters must never fall, though a sampled figure may when its sample grows. */
    void keepAtLeast(Sums earlier) {
        for (int i = 0; i < paths.length; i++) {
            paths[i] = Math.max(paths[i], earlier.paths[i]);
        }
    }

    long allocationBytes() {
        return allocation[Allocations.BYTES];
    }

    long slowAllocations() {
        return allocation[Allocations.REFILLS] + allocation[Allocations.OUTSIDE];
    }

    Totals totals(@Nullable Double unprobedShare, @Nullable Long agentBytes, double clockSeconds) {
        List<Totals.Access> accesses = new ArrayList<>();
        Map<Op, Long> allocations = new EnumMap<>(Op.class);
        CountLevel level = model.plan.level();
        for (Op op : OPS) {
            if (op.isAllocation()) {
                allocations.put(op, counts[op.ordinal()][0]);
            } else if (level.covers(op.isLoad() ? CountLevel.REFERENCES : CountLevel.STORES)) {
                int types = level == CountLevel.ALL && op != Op.ARRAYCOPY ? TYPES.size() : 1;
                for (int type = 0; type < types; type++) {
                    accesses.add(new Totals.Access(op, TYPES.get(type), counts[op.ordinal()][type]));
                }
            }
        }
        boolean sampled = model.plan.stores() != ProbePlan.SampleStores.NONE;
        Map<BarrierPath, Long> pathCounts = new EnumMap<>(BarrierPath.class);
        Map<BarrierPath, Long> errors = new EnumMap<>(BarrierPath.class);
        Map<BarrierPath, Totals.Sampled> check = new EnumMap<>(BarrierPath.class);
        for (Map.Entry<BarrierPath, Basis> entry : model.bases.entrySet()) {
            BarrierPath path = entry.getKey();
            int i = path.ordinal();
            pathCounts.put(path, paths[i]);
            if (entry.getValue() == Basis.SAMPLED) {
                errors.put(path, error(path));
            } else if (sampled && path.isSlow() && model.sampledPaths.contains(path)) {
                check.put(path, new Totals.Sampled(checks[i], (long) Math.ceil(Math.sqrt(squaredCheckErrors[i]))));
            }
        }
        return new Totals(
                accesses,
                allocations,
                figures.knowsSizes ? allocationBytes() : null,
                figures.seesTlabs ? allocation[Allocations.REFILLS] : null,
                figures.seesTlabs ? allocation[Allocations.OUTSIDE] : null,
                unprobedShare,
                agentBytes,
                pathCounts,
                model.bases,
                errors,
                check.isEmpty() ? null : check,
                model.tellsOldToYoung ? paths[SitePaths.OLD_TO_YOUNG] : null,
                sampled ? paths[SitePaths.SAME_VALUE] : null,
                clockSeconds);
    }

    /** The middle term stands for the few samples that a rare path may have missed altogether. */
    private long error(BarrierPath path) {
        int interval = path == BarrierPath.LOAD_FAST || path == BarrierPath.LOAD_SLOW
                ? Samples.LOAD_INTERVAL
                : Samples.STORE_INTERVAL;
        double z = SitePaths.Z_95;
        return (long)
                Math.ceil(z * Math.sqrt(variances[path.ordinal()]) + z * z * interval + unsampled[path.ordinal()]);
    }
}
