package dev.barrierscope.compare;

import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Gc;
import dev.barrierscope.model.Profile;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One JVM's peak resident memory. The kernel keeps the high-water mark, so the last reading covers all before it, and
 * the agent's writing at exit leaves time for one.
 */
final class PeakMemory {
    private final long pid;
    private String peakField = "VmHWM";
    private long peak;
    private long peakShared;
    private long peakUnshared;

    PeakMemory(long pid) {
        this.pid = pid;
    }

    void sample() {
        Map<String, Long> sizes = Proc.memory(pid);
        long shared = sizes.getOrDefault("RssShmem", 0L);
        peak = Math.max(peak, sizes.getOrDefault(peakField, 0L));
        peakShared = Math.max(peakShared, shared);
        peakUnshared = Math.max(peakUnshared, sizes.getOrDefault("VmRSS", 0L) - shared);
    }

    /** Forgets the warm-up. */
    void restart() {
        peakField = Proc.resetPeak(pid) ? "VmHWM" : "VmRSS";
        peak = 0;
        peakShared = 0;
        peakUnshared = 0;
        sample();
    }

    @Nullable
    Long bytes(@Nullable Profile profile) {
        if (peak == 0) {
            return null;
        }
        return profile != null && mapsHeapThrice(profile.jvm())
                ? peakUnshared + Math.min(peakShared, peakCommitted(profile))
                : peak;
    }

    /** ZGC without generations maps its heap at three addresses, and the kernel counts a page at each. */
    static boolean mapsHeapThrice(Profile.Jvm jvm) {
        return jvm.collector() == Collector.ZGC && !Boolean.TRUE.equals(jvm.generational());
    }

    private static long peakCommitted(Profile profile) {
        Gc gc = profile.gc();
        if (gc == null || gc.heapCommittedBytes() == null) {
            return profile.jvm().maxHeapBytes();
        }
        return gc.timeline().stream()
                .mapToLong(Gc.Moment::heapCommittedBytes)
                .reduce(gc.heapCommittedBytes(), Math::max);
    }
}
