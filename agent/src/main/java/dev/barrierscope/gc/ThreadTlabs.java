package dev.barrierscope.gc;

import dev.barrierscope.gc.TlabFields.Counters;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the threads know of their TLABs and the log does not: the counts since the last collection, and the sizes. */
final class ThreadTlabs {
    /** Not yet in the log, or never to be, because the thread has ended. */
    long refills;

    long outside;
    long wasteBytes;
    /** The mean size of the TLABs that were taken last, or 0. */
    long sizeBytes;
    /** What the threads had allocated when each was last read. */
    long coveredBytes;

    private static final Counters UNSEEN = new Counters(0, 0, 0, 0, 0, 0, 0);

    private final TlabFields fields;
    private final @Nullable MainThreadEnd mainThread;
    private final boolean isEpsilon;
    private final RandomAccessFile memory = new RandomAccessFile("/proc/self/mem", "r");
    private final ThreadGroup root = rootGroup();
    /** By thread id, so that no thread is kept alive. */
    private Map<Long, Counters> last = new HashMap<>();

    private long lastReports;
    private Counters ended = UNSEEN;

    ThreadTlabs(TlabFields fields, @Nullable MainThreadEnd mainThread, boolean isEpsilon) throws IOException {
        this.fields = fields;
        this.mainThread = mainThread;
        this.isEpsilon = isEpsilon;
    }

    int threads() {
        return last.size();
    }

    void update(LogFacts log) {
        boolean wereReset = log.tlabReports != lastReports;
        Map<Long, Counters> now = readLiveThreads();
        Counters main = mainThread == null ? null : mainThread.take();
        if (main != null) {
            now.put(main.threadId(), main);
        }
        sampleSize(now);
        for (Map.Entry<Long, Counters> thread : last.entrySet()) {
            // If a collection came between, it has probably reported this thread.
            if (!now.containsKey(thread.getKey()) && !wereReset) {
                ended = sum(ended, thread.getValue());
            }
        }
        if (main != null) {
            now.remove(main.threadId());
            ended = sum(ended, main);
        }
        Counters total = ended;
        for (Counters counters : now.values()) {
            total = sum(total, counters);
        }
        refills = total.refills();
        outside = total.outside();
        wasteBytes = total.wasteBytes();
        last = now;
        lastReports = log.tlabReports;
    }

    void close() throws IOException {
        memory.close();
    }

    /** Weights each thread's size by the number of TLABs that it has taken since the last reading. */
    private void sampleSize(Map<Long, Counters> now) {
        double bytes = 0;
        double tlabs = 0;
        for (Map.Entry<Long, Counters> thread : now.entrySet()) {
            Counters counters = thread.getValue();
            Counters before = last.getOrDefault(thread.getKey(), UNSEEN);
            long allocated = Math.max(0, counters.allocatedBytes() - before.allocatedBytes());
            coveredBytes += allocated;
            long size = isEpsilon ? counters.currentBytes() : counters.desiredBytes();
            if (isEpsilon && counters.refills() > before.refills()) {
                // Its TLABs grow, so the earlier ones were smaller than the current one.
                long taken = counters.refills() - before.refills();
                bytes += Math.min(size * taken, allocated + size);
                tlabs += (double) taken;
            } else if (!isEpsilon && size > 0) {
                bytes += (double) allocated;
                tlabs += (double) allocated / size;
            }
        }
        if (tlabs > 0) {
            sizeBytes = Math.round(bytes / tlabs);
        }
    }

    private Map<Long, Counters> readLiveThreads() {
        Thread[] threads = new Thread[last.size() + 64];
        int count;
        while ((count = root.enumerate(threads)) == threads.length) {
            threads = new Thread[2 * count];
        }
        Map<Long, Counters> now = new HashMap<>();
        byte[] buffer = fields.newBuffer();
        for (int i = 0; i < count; i++) {
            Counters counters = fields.read(threads[i], memory, buffer);
            if (counters != null) {
                now.put(counters.threadId(), counters);
            }
        }
        return now;
    }

    private static Counters sum(Counters a, Counters b) {
        return new Counters(
                0, a.refills() + b.refills(), a.outside() + b.outside(), a.wasteBytes() + b.wasteBytes(), 0, 0, 0);
    }

    private static ThreadGroup rootGroup() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }
}
