package dev.barrierscope.jmh.hidden;

import com.sun.management.ThreadMXBean;
import dev.barrierscope.agent.Agent;
import dev.barrierscope.options.CountLevel;
import dev.barrierscope.options.Options;
import dev.barrierscope.runtime.Lanes;
import dev.barrierscope.runtime.Solo;
import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Mutes JMH's threads outside their measured loops. Threads that a benchmark starts are always counted. */
public final class Gate implements Consumer<Boolean> {
    private static final AtomicLong HEAP_BYTES = new AtomicLong();
    private static boolean windowIsDue;

    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final ThreadLocal<Worker> workers = ThreadLocal.withInitial(Worker::new);
    private final boolean hasProbes;

    private final class Worker {
        final long lane = hasProbes ? Lanes.current() : 0;
        boolean inLoop;
        long bytesAtStart;
    }

    private Gate(boolean hasProbes) {
        this.hasProbes = hasProbes;
        if (hasProbes) {
            Solo.shareAll();
        }
    }

    public static Consumer<Boolean> install(String options, Instrumentation instrumentation) {
        instrumentation.addTransformer(new StubRewriter());
        return new Gate(Options.parse(options).count() != CountLevel.NONE);
    }

    /** Without a warm-up, the workers have yet to start and set up, so the window waits for the first of them. */
    public static synchronized void startWindowAtNextLoop() {
        Agent.startWindow(); // The first call is slow, and should not come out of an iteration.
        windowIsDue = true;
    }

    /** What the workers really allocated in their loops since the window began. */
    static long heapBytes() {
        return HEAP_BYTES.get();
    }

    @Override
    public void accept(Boolean on) {
        Worker worker = workers.get();
        if (on) {
            if (Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread")) {
                throw new IllegalStateException("BarrierProfiler needs JMH's workers to be platform threads");
            }
            startWindowIfDue();
            worker.bytesAtStart = threads.getCurrentThreadAllocatedBytes();
            countIn(worker, true);
        } else {
            countIn(worker, false);
            if (worker.inLoop) {
                HEAP_BYTES.addAndGet(threads.getCurrentThreadAllocatedBytes() - worker.bytesAtStart);
            }
        }
        worker.inLoop = on;
    }

    private void countIn(Worker worker, boolean ownLane) {
        if (hasProbes) {
            Lanes.countIn(ownLane ? worker.lane : Lanes.DISCARD);
        }
    }

    private static synchronized void startWindowIfDue() {
        if (windowIsDue) {
            windowIsDue = false;
            HEAP_BYTES.set(0);
            Agent.startWindow();
        }
    }
}
