package dev.barrierscope.gc;

import dev.barrierscope.gc.TlabFields.Counters;
import dev.barrierscope.vm.ThreadGroups;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the threads know of their TLABs and the log does not: the counts since the last collection, and the sizes. */
final class ThreadTlabs {
    /** Not yet in the log, or never to be, because the thread has ended. */
    Counters unlogged = Counters.ZERO;

    long largestBytes;
    /** What the threads had allocated when each was last read. */
    long coveredBytes;

    private final TlabFields fields;
    private final @Nullable MainThreadEnd mainThread;
    private final ThreadGroup root = ThreadGroups.root();
    private final RandomAccessFile memory = new RandomAccessFile("/proc/self/mem", "r");
    /** By thread id, so that no thread is kept alive. */
    private Map<Long, Counters> last = new HashMap<>();

    private long lastReports;
    private Counters ended = Counters.ZERO;

    ThreadTlabs(TlabFields fields, @Nullable MainThreadEnd mainThread) throws IOException {
        this.fields = fields;
        this.mainThread = mainThread;
    }

    int threads() {
        return last.size();
    }

    /** @param reports how often collections have logged and reset the threads' counters */
    void update(long reports) {
        Map<Long, Counters> now = readLiveThreads();
        Counters main = mainThread == null ? null : mainThread.take();
        if (main != null) {
            now.put(main.threadId(), main);
        }
        // If a collection came between, it has probably reported the threads that have ended since.
        if (reports == lastReports) {
            for (Counters before : last.values()) {
                ended = now.containsKey(before.threadId()) ? ended : ended.plus(before);
            }
        }
        Counters total = ended;
        largestBytes = 0;
        for (Counters counters : now.values()) {
            total = total.plus(counters);
            largestBytes = Math.max(largestBytes, counters.sizeBytes());
            Counters before = last.getOrDefault(counters.threadId(), Counters.ZERO);
            coveredBytes += counters.allocatedBytes() - before.allocatedBytes();
        }
        if (main != null) {
            now.remove(main.threadId());
            ended = ended.plus(main);
        }
        unlogged = total;
        last = now;
        lastReports = reports;
    }

    void close() throws IOException {
        memory.close();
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
}
