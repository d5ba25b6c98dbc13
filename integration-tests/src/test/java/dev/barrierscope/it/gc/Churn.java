package dev.barrierscope.it.gc;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import javax.management.JMException;
import javax.management.ObjectName;

/** Takes the steps that its arguments name. It ends with a collection, which leaves the collector nothing to do. */
public final class Churn {
    private static final Object[] KEPT = new Object[20_000];
    private static final Random RANDOM = new Random(1);

    static volatile Object sink;
    private static long allocatedByEndedThreads;

    private Churn() {}

    public static void main(String[] steps) throws Exception {
        for (String step : steps) {
            switch (step) {
                case "on-ended-thread" -> onThreadThatEnds();
                case "fill-heap" -> fillHeap();
                case "security-manager" -> installSecurityManager();
                case "remove-agents-log" -> Beans.removeAgentsLog();
                case "print-allocated" -> System.out.println(allocatedByEndedThreads + Beans.allocatedByLiveThreads());
                case "stall" -> replaceMostOfHeap();
                case "idle" -> sleep(200);
                case "wait" -> awaitInput();
                default -> allocate(Integer.parseInt(step));
            }
        }
        System.gc();
    }

    /** A round allocates about 4 MB and takes at least 6 ms. */
    private static void allocate(int rounds) {
        for (int round = 1; round <= rounds; round++) {
            for (int i = 0; i < 16_000; i++) {
                Object fresh = new byte[240];
                sink = fresh;
                if (i % 32 == 0) {
                    KEPT[RANDOM.nextInt(KEPT.length)] = fresh;
                }
            }
            sleep(6);
            if (round % 15 == 0) {
                System.gc();
            }
        }
    }

    private static void onThreadThatEnds() throws InterruptedException {
        Thread thread = new Thread(() -> {
            allocate(15);
            allocatedByEndedThreads += Beans.THREADS.getCurrentThreadAllocatedBytes();
        });
        thread.start();
        thread.join();
    }

    /** Keeps the heap full for longer than two of the agent's ticks. */
    private static void fillHeap() {
        List<Object> all = new ArrayList<>(100_000);
        sink = all;
        sleep(1);
        for (int size = 1 << 16; size > 0; ) {
            try {
                all.add(new byte[size]);
            } catch (OutOfMemoryError e) {
                size /= 4;
            }
        }
        sleep(2_200);
        all.clear();
    }

    /** In a heap of 72 MB, each array has to wait until the last one has been collected. */
    private static void replaceMostOfHeap() {
        for (int i = 0; i < 10; i++) {
            sink = null;
            sink = new byte[40 << 20];
        }
    }

    @SuppressWarnings("removal") // Applications on JDK 17 still do this.
    private static void installSecurityManager() {
        System.setSecurityManager(new SecurityManager());
    }

    private static void awaitInput() throws IOException {
        System.out.println("waiting");
        sink = System.in.read();
    }

    private static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Apart, so that the program also runs without the management modules. */
    private static final class Beans {
        static final com.sun.management.ThreadMXBean THREADS =
                (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

        static long allocatedByLiveThreads() {
            long sum = 0;
            for (long bytes : THREADS.getThreadAllocatedBytes(THREADS.getAllThreadIds())) {
                sum += Math.max(0, bytes);
            }
            return sum;
        }

        /** The outputs before it are stdout, stderr and the test's own log. */
        static void removeAgentsLog() throws JMException {
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "vmLog",
                            new Object[] {new String[] {"output=#3", "what=all=off"}},
                            new String[] {String[].class.getName()});
        }
    }
}
