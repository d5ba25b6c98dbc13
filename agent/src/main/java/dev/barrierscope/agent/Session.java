package dev.barrierscope.agent;

import dev.barrierscope.export.HttpEndpoint;
import dev.barrierscope.export.ResultFiles;
import dev.barrierscope.model.Snapshot;
import dev.barrierscope.options.Options;
import dev.barrierscope.report.Summary;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The life of one measurement, on a thread of its own: opens the outputs, keeps the clock, and writes the results. */
final class Session implements Runnable {
    private static final long TICK_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long WRITE_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final Options options;
    private final Measurement measurement;
    private final Console console;
    private final @Nullable ControlFile control;
    private final CountDownLatch opened = new CountDownLatch(1);
    private final CountDownLatch stopAsked = new CountDownLatch(1);
    private final CountDownLatch ended = new CountDownLatch(1);

    private volatile @Nullable HttpEndpoint endpoint;
    private volatile @Nullable ResultFiles files;

    Session(Options options, Measurement measurement, Console console) {
        this.options = options;
        this.measurement = measurement;
        this.console = console;
        this.control = options.control() == null ? null : new ControlFile(options.control(), console);
    }

    Measurement measurement() {
        return measurement;
    }

    @Override
    public void run() {
        try {
            open();
            keepTime();
            finish();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            opened.countDown();
            ended.countDown();
        }
    }

    void awaitOpen() throws InterruptedException {
        opened.await();
    }

    /** Ends the measurement and waits until its results are written. */
    void stop() throws InterruptedException {
        stopAsked.countDown();
        ended.await();
    }

    private void open() {
        if (options.listen() != null) {
            try {
                endpoint = HttpEndpoint.open(options.listen(), measurement);
            } catch (IOException e) {
                console.problem(String.valueOf(e.getMessage()));
            }
        }
        if (options.out() != null) {
            try {
                files = ResultFiles.open(options.out());
            } catch (IOException e) {
                console.problem(String.valueOf(e.getMessage()));
            }
        }
        if (!options.quiet()) {
            HttpEndpoint http = endpoint;
            Console.print("measuring" + (http == null ? "" : " at " + http.url()));
        }
        opened.countDown();
    }

    private void keepTime() throws InterruptedException {
        long start = System.nanoTime();
        long endAt = nanos(options.duration());
        long windowAt = nanos(options.delay());
        if (options.duration() != null && options.delay() != null) {
            endAt += windowAt;
        }
        long tickAt = TICK_NANOS;
        long writeAt = WRITE_NANOS;
        for (long now = 0; now < endAt; ) {
            long wakeAt = Math.min(Math.min(tickAt, windowAt), control == null ? endAt : now + ControlFile.POLL_NANOS);
            if (stopAsked.await(wakeAt - now, TimeUnit.NANOSECONDS)) {
                return;
            }
            now = System.nanoTime() - start;
            if (now >= windowAt) {
                measurement.startWindow();
                windowAt = Long.MAX_VALUE;
            }
            if (control != null && control.obey(measurement)) {
                return;
            }
            if (now >= tickAt) {
                measurement.tick();
                tickAt = now + TICK_NANOS;
            }
            if (now >= writeAt && files != null) {
                write(measurement.whole());
                writeAt = now + WRITE_NANOS;
            }
        }
    }

    private void finish() {
        if (files != null || !options.quiet()) {
            Snapshot last = measurement.whole();
            write(last);
            if (!options.quiet()) {
                Summary.lines(last.profile()).forEach(Console::print);
            }
        }
        if (endpoint != null) {
            endpoint.close();
        }
        if (files != null) {
            files.close();
        }
        measurement.close();
        if (control != null) {
            control.confirmStop();
        }
    }

    private void write(Snapshot snapshot) {
        ResultFiles target = files;
        try {
            if (target != null) {
                target.write(snapshot);
            }
        } catch (IOException e) {
            console.problem(String.valueOf(e.getMessage()));
        }
    }

    private static long nanos(@Nullable Duration duration) {
        return duration == null ? Long.MAX_VALUE : duration.toNanos();
    }
}
