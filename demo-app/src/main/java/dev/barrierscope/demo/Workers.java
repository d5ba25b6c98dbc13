package dev.barrierscope.demo;

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/** Shares numbered requests among threads until the requests or the time run out. */
final class Workers {
    /** Threads claim requests in batches, so that they rarely meet at the counter or read the clock. */
    private static final int BATCH = 64;

    interface Handler {
        long handle(long request) throws Exception;
    }

    /** @param checksum the sum of the answers, which their order does not change */
    record Result(long requests, long checksum, double seconds) {
        long perSecond() {
            return Math.round(requests / seconds);
        }
    }

    private Workers() {}

    static Result run(Arguments arguments, Handler handler) throws InterruptedException, ExecutionException {
        AtomicLong next = new AtomicLong();
        LongAdder done = new LongAdder();
        long start = System.nanoTime();
        Callable<Long> worker = () -> {
            long checksum = 0;
            while (System.nanoTime() - start < arguments.nanos()) {
                long first = next.getAndAdd(BATCH);
                long end = Math.min(first + BATCH, arguments.requests());
                if (first >= end) {
                    break;
                }
                for (long request = first; request < end; request++) {
                    checksum += handler.handle(request);
                }
                done.add(end - first);
            }
            return checksum;
        };
        ExecutorService pool = Executors.newFixedThreadPool(arguments.threads());
        try {
            long checksum = 0;
            for (Future<Long> part : pool.invokeAll(Collections.nCopies(arguments.threads(), worker))) {
                checksum += part.get();
            }
            return new Result(done.sum(), checksum, (System.nanoTime() - start) / 1e9);
        } finally {
            pool.shutdown();
        }
    }
}
