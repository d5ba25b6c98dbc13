package dev.barrierscope.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sums over all sites.
 *
 * @param accesses a row for each pair of op and type that the {@code count} level covers, zeros included
 * @param allocations bytecodes executed, by op; the JIT removes some of these allocations
 * @param allocationBytes what those bytecodes ask for; absent where the JVM's object layout cannot be read
 * @param tlabRefills refills at probed sites; absent, like the next two, where TLABs cannot be read
 * @param unprobedAllocationShare the share of the JVM's real allocation, from 0 to 1, that happened outside probed
 *     code; estimated from the TLABs and outside-TLAB bytes taken at probed sites
 * @param agentAllocatedBytes the agent's own part of the JVM's real allocation, which that share leaves out
 * @param paths every path that was measured, zeros included
 * @param sampledCheck what the sample alone says of the observed paths, as a check on both
 * @param clockSeconds what one reading of the clock adds to each timed event
 */
public record Totals(
        List<Access> accesses,
        Map<Op, Long> allocations,
        @Nullable Long allocationBytes,
        @Nullable Long tlabRefills,
        @Nullable Long outsideTlab,
        @Nullable Double unprobedAllocationShare,
        @Nullable Long agentAllocatedBytes,
        Map<BarrierPath, Long> paths,
        Map<BarrierPath, Basis> pathBasis,
        Map<BarrierPath, Long> pathError,
        @Nullable Map<BarrierPath, Sampled> sampledCheck,
        @Nullable Long oldToYoung,
        @Nullable Long sameValue,
        double clockSeconds) {

    public record Access(Op op, String type, long count) {}

    /** A count scaled up from a sample, with half the width of its 95% confidence interval. */
    public record Sampled(long count, long error) {}

    // Loops, because linking a stream would slow every exit.

    public long referenceLoads() {
        return references(true);
    }

    public long referenceStores() {
        return references(false);
    }

    public long allocationCount() {
        long sum = 0;
        for (long count : allocations.values()) {
            sum += count;
        }
        return sum;
    }

    private long references(boolean loads) {
        long sum = 0;
        for (Access access : accesses) {
            if ((loads ? access.op().isLoad() : access.op().isStore())
                    && access.type().equals(Site.REFERENCE)) {
                sum += access.count();
            }
        }
        return sum;
    }
}
