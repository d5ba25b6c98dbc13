package dev.barrierscope.gc;

import dev.barrierscope.model.Collector;
import java.util.HashMap;
import java.util.Map;

/** Adds up the CPU time of the JVM's own threads by their job, and keeps that of threads that have ended. */
final class CpuTimes {
    long collectorNanos;
    long pauseNanos;
    long refinementNanos;
    long jitNanos;

    private final Collector collector;
    private Map<String, Long> last = new HashMap<>();
    private long lastPausedNanos;

    CpuTimes(Collector collector) {
        this.collector = collector;
    }

    /** @param pausedNanos the length of all pauses so far */
    void update(Map<String, Long> nanosByThread, long pausedNanos) {
        for (Map.Entry<String, Long> thread : nanosByThread.entrySet()) {
            String name = thread.getKey();
            long now = Math.max(0, thread.getValue());
            long before = last.getOrDefault(name, 0L);
            // Compiler threads come and go, and a new one takes the name of an old one.
            long used = now >= before ? now - before : now;
            if (name.equals("VM Thread")) {
                // It also runs what is not the collector's, such as the redefinition of classes.
                addToPauses(Math.min(used, Math.max(0, pausedNanos - lastPausedNanos)));
            } else {
                add(name, used);
            }
        }
        last = nanosByThread;
        lastPausedNanos = pausedNanos;
    }

    private void add(String name, long nanos) {
        if (name.contains("Compiler")) {
            jitNanos += nanos;
        } else if (name.startsWith("GC Thread") || name.startsWith("ParGC Thread")) {
            addToPauses(nanos);
        } else if (isConcurrentCollectorThread(name)) {
            collectorNanos += nanos;
            refinementNanos += name.startsWith("G1 Refine") ? nanos : 0;
        }
    }

    private boolean isConcurrentCollectorThread(String name) {
        return switch (collector) {
            case G1 -> name.startsWith("G1 ");
            // JDK 21 to 23 call the threads of the non-generational mode XWorker and so on.
            case ZGC -> name.startsWith("Z") || name.startsWith("X");
            case SHENANDOAH -> name.startsWith("Shenandoah");
            default -> false;
        };
    }

    private void addToPauses(long nanos) {
        collectorNanos += nanos;
        pauseNanos += nanos;
    }
}
