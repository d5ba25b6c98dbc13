package dev.barrierscope.export;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Basis;
import dev.barrierscope.model.Gc;
import dev.barrierscope.model.Profile;
import dev.barrierscope.model.Site;
import dev.barrierscope.model.SnapshotSource;
import dev.barrierscope.model.Totals;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The value of every counter and gauge in one profile. A figure that the profile lacks has no reading. */
final class Readings {
    record Key(Metric metric, Tags tags) {}

    private final Map<Key, Double> values = new HashMap<>();
    private final Tags common;

    private Readings(Tags common) {
        this.common = common;
    }

    static Map<Key, Double> of(Profile profile, Tags common) {
        Readings readings = new Readings(common);
        readings.addAgent(profile);
        if (profile.totals() != null) {
            readings.addTotals(profile.totals());
        }
        if (profile.gc() != null) {
            readings.addGc(profile.gc());
        }
        profile.sites().stream().limit(SnapshotSource.LIVE_SITES).forEach(readings::addSite);
        return readings.values;
    }

    private void addAgent(Profile profile) {
        Profile.Run run = profile.run();
        add(
                Metric.JVM_INFO,
                Tags.of("jvm_version", profile.jvm().version(), "count_level", run.count(), "path_mode", run.paths()),
                1);
        add(Metric.HEAP_MAX_BYTES, profile.jvm().maxHeapBytes());
        Profile.Classes classes = profile.classes();
        add(Metric.REWRITTEN_CLASSES, classes.rewritten());
        add(Metric.SKIPPED_METHODS, classes.skippedMethods());
        add(Metric.LIMITS_PASSED, classes.limitsPassed().size());
        classes.limitsPassed().forEach(limit -> add(Metric.LIMIT_PASSED, Tags.of("limit", limit), 1));
    }

    private void addTotals(Totals totals) {
        for (Totals.Access access : totals.accesses()) {
            add(Metric.ACCESSES_TOTAL, Tags.of("op", access.op().toString(), "type", access.type()), access.count());
        }
        totals.allocations().forEach((op, count) -> add(Metric.ALLOCATIONS_TOTAL, Tags.of("op", op.toString()), count));
        totals.paths().forEach((path, count) -> {
            add(Metric.BARRIER_PATHS_TOTAL, pathTags(path, totals.pathBasis()), count);
            if (totals.pathBasis().get(path) == Basis.SAMPLED) {
                add(
                        Metric.BARRIER_PATHS_ERROR,
                        Tags.of("path", path.toString()),
                        totals.pathError().get(path));
            }
        });
        add(Metric.TLAB_REFILLS_TOTAL, totals.tlabRefills());
        add(Metric.OUTSIDE_TLAB_ALLOCATIONS_TOTAL, totals.outsideTlab());
        add(Metric.UNPROBED_ALLOCATION_RATIO, totals.unprobedAllocationShare());
        add(Metric.OLD_TO_YOUNG_STORES_TOTAL, totals.oldToYoung());
        add(Metric.SAME_VALUE_STORES_TOTAL, totals.sameValue());
        add(Metric.CLOCK_READ_SECONDS, totals.clockSeconds());
    }

    private void addGc(Gc gc) {
        add(Metric.GC_PAUSES_TOTAL, gc.pauses());
        add(Metric.GC_PAUSED_SECONDS_TOTAL, gc.pauseSeconds());
        add(Metric.GC_MISSING_PAUSES, gc.missingPauses());
        add(Metric.GC_CONCURRENT_WORK_SECONDS_TOTAL, gc.concurrentSeconds());
        add(Metric.ALLOCATION_STALLS_TOTAL, gc.allocationStalls());
        add(Metric.ALLOCATION_STALLED_SECONDS_TOTAL, gc.allocationStallSeconds());
        add(Metric.JVM_ALLOCATED_BYTES_TOTAL, gc.allocatedBytes());
        add(Metric.GC_SURVIVED_BYTES_TOTAL, gc.survivedBytes());
        add(Metric.GC_PROMOTED_BYTES_TOTAL, gc.promotedBytes());
        add(Metric.HEAP_USED_BYTES, gc.heapUsedBytes());
        add(Metric.HEAP_COMMITTED_BYTES, gc.heapCommittedBytes());
        add(Metric.HEAP_PEAK_LIVE_BYTES, gc.peakLiveBytes());
        add(Metric.PROCESS_CPU_SECONDS_TOTAL, gc.processCpuSeconds());
        add(Metric.GC_CPU_SECONDS_TOTAL, gc.collectorCpuSeconds());
        add(Metric.GC_PAUSE_CPU_SECONDS_TOTAL, gc.pauseCpuSeconds());
        add(Metric.GC_REFINEMENT_CPU_SECONDS_TOTAL, gc.refinementCpuSeconds());
        add(Metric.JIT_CPU_SECONDS_TOTAL, gc.jitCpuSeconds());
        Gc.Tlabs tlabs = gc.tlabs();
        if (tlabs != null) {
            add(Metric.JVM_TLAB_REFILLS_TOTAL, tlabs.refills());
            add(Metric.JVM_OUTSIDE_TLAB_ALLOCATIONS_TOTAL, tlabs.outsideTlab());
            add(Metric.JVM_TLAB_WASTE_BYTES_TOTAL, tlabs.wasteBytes());
            add(Metric.JVM_TLAB_MEAN_SIZE_BYTES, tlabs.meanSizeBytes());
        }
    }

    /** The sites of one line stay apart: their sum would fall whenever one of them left the hottest. */
    private void addSite(Site site) {
        Tags tags = Tags.of("site", site.location())
                .and("instruction", site.descriptor() + "#" + site.index())
                .and("op", site.op().toString())
                .and("type", site.type());
        add(Metric.SITE_EXECUTIONS_TOTAL, tags, site.count());
        add(Metric.SITE_ALLOCATION_BYTES_TOTAL, tags, site.bytes());
        add(Metric.SITE_TLAB_REFILLS_TOTAL, tags, site.tlabRefills());
        add(Metric.SITE_OUTSIDE_TLAB_ALLOCATIONS_TOTAL, tags, site.outsideTlab());
        Map<BarrierPath, Basis> bases = site.pathBasis();
        if (site.paths() != null && bases != null) {
            site.paths().forEach((path, count) -> {
                if (path.isSlow()) {
                    add(Metric.SITE_SLOW_PATHS_TOTAL, tags.and(pathTags(path, bases)), count);
                }
            });
        }
    }

    private static Tags pathTags(BarrierPath path, Map<BarrierPath, Basis> bases) {
        return Tags.of("path", path.toString(), "basis", String.valueOf(bases.get(path)));
    }

    private void add(Metric metric, @Nullable Number value) {
        add(metric, Tags.empty(), value);
    }

    private void add(Metric metric, Tags tags, @Nullable Number value) {
        if (value != null) {
            values.put(new Key(metric, common.and(tags)), value.doubleValue());
        }
    }
}
