package dev.barrierscope.overhead.workloads;

import java.util.Collections;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** The first five are real libraries; the rest are kinds of code that those lack. */
public enum Workload {
    H2,
    LUCENE,
    JACKSON,
    RHINO,
    /** The same code on two threads. */
    JACKSON2,
    PARSER,
    CACHE,
    NUMERIC,
    STREAMS,
    /** Needs JDK 21. */
    VIRTUAL;

    public Callable<Long> unit() {
        return switch (this) {
            case H2 -> Libraries::h2;
            case LUCENE -> Libraries::lucene;
            case JACKSON -> Libraries::jackson;
            case RHINO -> Libraries::rhino;
            case JACKSON2 -> onTwoThreads(Libraries::jackson);
            case PARSER -> new Parser()::run;
            case CACHE -> onTwoThreads(new Kernels()::cache);
            case NUMERIC -> new Kernels()::numeric;
            case STREAMS -> new Kernels()::streams;
            case VIRTUAL -> Kernels::virtualThreads;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static Callable<Long> onTwoThreads(Callable<Long> unit) {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        return () -> {
            long sum = 0;
            for (Future<Long> half : pool.invokeAll(Collections.nCopies(2, unit))) {
                sum += half.get();
            }
            return sum;
        };
    }
}
