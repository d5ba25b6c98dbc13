package dev.barrierscope.overhead;

import com.google.monitoring.runtime.instrumentation.AllocationRecorder;
import com.sun.management.ThreadMXBean;
import dev.barrierscope.overhead.workloads.Workload;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.LongStream;

/** A contestant's JVM. For each line on stdin it repeats its workload's unit for a while, and prints the mean cost. */
public final class Turns {
    private static final long TURN_NANOS = 150_000_000;

    private Turns() {}

    public static void main(String[] args) throws Exception {
        if (args.length == 0) {
            return; // The empty program, for start-up times.
        }
        if (Boolean.getBoolean("allocation.instrumenter")) {
            Instrumenter.countAllocations();
        }
        Callable<Long> unit = Workload.valueOf(args[0]).unit();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        BufferedReader turns = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        while (turns.readLine() != null) {
            long allocated = allocatedBytes(threads);
            long start = System.nanoTime();
            long units = 0;
            long checksum;
            do {
                checksum = unit.call();
                units++;
            } while (System.nanoTime() - start < TURN_NANOS);
            long nanos = System.nanoTime() - start;
            long bytes = allocatedBytes(threads) - allocated;
            System.out.println("TURN " + nanos / units + " " + bytes / units + " " + checksum);
        }
        System.exit(0);
    }

    /** Of all threads, as some workloads hand their work to others. */
    private static long allocatedBytes(ThreadMXBean threads) {
        return LongStream.of(threads.getThreadAllocatedBytes(threads.getAllThreadIds()))
                .sum();
    }

    /** allocation-instrumenter does nothing until it has a callback; this is the cheapest useful one. */
    private static final class Instrumenter {
        static void countAllocations() {
            LongAdder bytes = new LongAdder();
            AllocationRecorder.addSampler((count, type, object, size) -> bytes.add(size));
        }
    }
}
