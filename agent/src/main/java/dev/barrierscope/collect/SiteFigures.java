package dev.barrierscope.collect;

import dev.barrierscope.barrier.Barrier;
import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Basis;
import dev.barrierscope.model.CollectorWork;
import dev.barrierscope.model.Op;
import dev.barrierscope.model.Site;
import dev.barrierscope.rewrite.ProbedSite;
import dev.barrierscope.runtime.Allocations;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a site's counters into its entry in the profile. */
@SuppressWarnings("EnumOrdinal") // Ordinals index the counters, and are never saved.
final class SiteFigures {
    // For ranking only, on the scale of Barrier.Weights.
    private static final double BYTE_WEIGHT = 0.1;
    private static final double COPY_WEIGHT = 0.1;
    private static final double PRIMITIVE_WEIGHT = 0.0001;

    final SitePaths paths;
    final boolean knowsSizes = RuntimeInstaller.knowsSizes();
    final boolean seesTlabs = RuntimeInstaller.seesTlabs();

    private final PathModel model;
    private final Barrier.Weights weights;

    SiteFigures(PathModel model, Barrier.Weights weights) {
        this.model = model;
        this.weights = weights;
        this.paths = new SitePaths(model);
    }

    static long allocation(long[] values, int detail) {
        return values[Tally.DETAILS + detail];
    }

    /** What the site costs. Its paths must just have been computed. */
    double weight(ProbedSite site, long[] values) {
        if (site.op.isAllocation()) {
            return values[0] + allocation(values, Allocations.BYTES) * BYTE_WEIGHT;
        }
        double each = !site.type.equals(Site.REFERENCE)
                ? PRIMITIVE_WEIGHT
                : site.op == Op.ARRAYCOPY ? COPY_WEIGHT : site.op.isLoad() ? weights.load() : weights.store();
        double weight = values[0] * each
                + (model.marksCards ? paths.counts[SitePaths.OLD_TO_YOUNG] * CollectorWork.OLD_TO_YOUNG : 0);
        for (int left = paths.known & ((1 << SitePaths.PATHS.length) - 1); left != 0; left &= left - 1) {
            BarrierPath path = SitePaths.PATHS[Integer.numberOfTrailingZeros(left)];
            weight += paths.count(path) * CollectorWork.of(path);
        }
        return weight;
    }

    Site describe(ProbedSite site, long[] values) {
        paths.compute(site, values);
        Map<BarrierPath, Long> counts = null;
        Map<BarrierPath, Basis> bases = null;
        Map<BarrierPath, Long> errors = null;
        for (Map.Entry<BarrierPath, Basis> entry :
                paths.known == 0 ? Map.<BarrierPath, Basis>of().entrySet() : model.bases.entrySet()) {
            BarrierPath path = entry.getKey();
            if (paths.has(path.ordinal())) {
                counts = with(counts, path, paths.count(path));
                bases = with(bases, path, entry.getValue());
                if (entry.getValue() == Basis.SAMPLED) {
                    errors = with(errors, path, (long) Math.ceil(paths.errors[path.ordinal()]));
                }
            }
        }
        boolean allocates = site.op.isAllocation();
        boolean hasTlabs = allocates && seesTlabs && site.detail != ProbedSite.Detail.FUSED_BUILDER;
        return new Site(
                site.method.className(),
                site.method.name(),
                site.method.descriptor(),
                site.index,
                site.line == ProbedSite.NO_LINE ? null : site.line,
                site.op,
                site.type,
                site.field,
                values[0],
                allocates && knowsSizes ? allocation(values, Allocations.BYTES) : null,
                hasTlabs ? allocation(values, Allocations.REFILLS) : null,
                hasTlabs ? allocation(values, Allocations.OUTSIDE) : null,
                counts,
                bases,
                errors,
                paths.has(SitePaths.OLD_TO_YOUNG) ? paths.counts[SitePaths.OLD_TO_YOUNG] : null,
                paths.has(SitePaths.SAME_VALUE) ? paths.counts[SitePaths.SAME_VALUE] : null,
                Math.round(weight(site, values)),
                null);
    }

    private static <V> Map<BarrierPath, V> with(@Nullable Map<BarrierPath, V> map, BarrierPath path, V value) {
        Map<BarrierPath, V> target = map == null ? new EnumMap<>(BarrierPath.class) : map;
        target.put(path, value);
        return target;
    }
}
