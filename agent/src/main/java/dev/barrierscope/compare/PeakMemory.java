package dev.barrierscope.compare;

import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Profile;
import org.jspecify.annotations.Nullable;

/**
 * One JVM's peak resident memory. The kernel keeps the high-water mark, so the last reading covers all before it, and
 * the agent's writing at exit leaves time for one.
 */
final class PeakMemory {
    /** Counting each shared page once walks the page tables, so it is done about four times a second for a GiB. */
    private static final int BYTES_PER_NANO = 4;

    private final long pid;
    private String peakField = "VmHWM";
    private long peak;

    private long walkedNanos = System.nanoTime();
    private long sharedAtWalk;
    private long sharedOnce;
    private long peakCountedOnce;

    PeakMemory(long pid) {
        this.pid = pid;
    }

    /** ZGC without generations maps its heap at three addresses, and the kernel counts a page at each. */
    static boolean mapsHeapThrice(Profile.Jvm jvm) {
        return jvm.collector() == Collector.ZGC && !Boolean.TRUE.equals(jvm.generational());
    }

    void sample() {
        Proc.Sizes sizes = Proc.sizes(pid, "status");
        peak = Math.max(peak, sizes.bytes(peakField));
        long shared = sizes.bytes("RssShmem");
        if (shared != sharedAtWalk && System.nanoTime() - walkedNanos > shared / BYTES_PER_NANO) {
            long once = Proc.sizes(pid, "smaps_rollup").bytes("Pss_Shmem");
            sharedOnce = once > 0 ? once : sharedOnce;
            sharedAtWalk = shared;
            walkedNanos = System.nanoTime();
        }
        peakCountedOnce = Math.max(peakCountedOnce, sizes.bytes("VmRSS") - shared + sharedOnce);
    }

    /** Forgets the warm-up. */
    void restart() {
        peakField = Proc.resetPeak(pid) ? "VmHWM" : "VmRSS";
        peak = 0;
        peakCountedOnce = 0;
        sample();
    }

    @Nullable
    Long bytes(@Nullable Profile profile) {
        if (peak == 0) {
            return null;
        }
        return profile != null && mapsHeapThrice(profile.jvm()) && sharedOnce > 0 ? peakCountedOnce : peak;
    }
}
