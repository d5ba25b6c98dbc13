package dev.barrierscope.agent;

import dev.barrierscope.model.SnapshotSource.NoRoom;
import dev.barrierscope.options.Options;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The life of one measurement, on a thread of its own: starts the probes, opens the outputs, keeps the clock, and ends.
 * Application threads wait for it on a plain monitor, since the code of {@code java.util.concurrent} has probes.
 */
final class Session implements Runnable {
    private static final long TICK_NANOS = 1_000_000_000L;
    private static final long WRITE_NANOS = 10_000_000_000L;
    private static final long NEVER = Long.MAX_VALUE;

    /** In the order in which a session passes them. */
    enum Stage {
        STARTING,
        OPEN,
        ENDED
    }

    private final Options options;
    private final Console console;
    private final Measurement measurement;
    private final Outputs outputs;
    private final Opening opening;
    private final @Nullable ControlFile control;
    private final SecurityExemption exemption;
    private final boolean attached;

    private Stage stage = Stage.STARTING;
    private boolean stopAsked;
    private boolean jvmIsEnding;
    private volatile boolean abandoned;
    private volatile boolean failed;

    /** @param attached whether the application is already running */
    Session(Options options, Measurement measurement, Console console, boolean attached) {
        this.attached = attached;
        this.options = options;
        this.console = console;
        this.measurement = measurement;
        this.outputs = new Outputs(options, measurement, console);
        this.opening = new Opening(options, outputs, console);
        this.control = options.control() == null ? null : new ControlFile(options.control(), console);
        this.exemption = new SecurityExemption(measurement.instrumentation(), console);
    }

    Measurement measurement() {
        return measurement;
    }

    Outputs outputs() {
        return outputs;
    }

    Console console() {
        return console;
    }

    @Override
    public void run() {
        try {
            try {
                measure();
            } finally {
                release();
            }
        } catch (SecurityException denied) {
            failed = true;
            console.problem(
                    "the measurement has ended, as the security manager denies the agent: " + denied.getMessage());
        } catch (RuntimeException | Error failure) {
            failed = true;
            console.problem("the measurement has ended with an internal error: " + failure);
        } finally {
            Agent.forget(this);
            reach(Stage.ENDED);
        }
    }

    boolean hasFailed() {
        return failed;
    }

    /** Asks for an end without results. */
    void abandon() {
        abandoned = true;
        stop(false);
    }

    /** Asks for the end, without waiting for it. */
    synchronized void stop(boolean becauseJvmIsEnding) {
        stopAsked = true;
        jvmIsEnding |= becauseJvmIsEnding;
        notifyAll();
    }

    synchronized boolean hasReached(Stage wanted) {
        return stage.compareTo(wanted) >= 0;
    }

    /** Waits for at most so long, and keeps the thread's interrupt for later. */
    synchronized void await(Stage wanted, long millis) {
        boolean interrupted = false;
        long start = System.nanoTime();
        for (long left = millis;
                !hasReached(wanted) && left > 0;
                left = millis - (System.nanoTime() - start) / 1_000_000) {
            try {
                wait(left);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void measure() {
        measurement.startProbes();
        opening.begin(!attached);
        if (attached) {
            // Until now only some of the running code was counted, and the agent was allocating.
            measurement.startWindow();
        }
        reach(Stage.OPEN);
        keepTime();
        exemption.beginIfNeeded();
        if (isJvmEnding()) {
            measurement.leaveNewClasses();
        }
        try {
            if (!abandoned) {
                opening.beforeResults();
                outputs.writeResults();
            }
        } catch (NoRoom | OutOfMemoryError heapIsFull) {
            console.problem("the heap is too full to write the final results");
        }
    }

    private void release() {
        try {
            outputs.close();
        } finally {
            measurement.close(!isJvmEnding());
        }
        if (control != null) {
            control.confirmStop();
        }
        if (!isJvmEnding()) {
            exemption.end();
        }
    }

    private void keepTime() {
        long start = System.nanoTime();
        long windowAt = nanos(options.delay());
        long endAt = options.delay() == null || options.duration() == null
                ? nanos(options.duration())
                : windowAt + nanos(options.duration());
        long tickAt = TICK_NANOS;
        long writeAt = WRITE_NANOS;
        for (long now = 0; now < endAt; ) {
            long wakeAt = Math.min(Math.min(tickAt, windowAt), control == null ? endAt : now + ControlFile.POLL_NANOS);
            if (sleepUnlessStopped(Math.min(wakeAt - now, opening.longestSleepNanos()))) {
                break;
            }
            now = System.nanoTime() - start;
            try {
                exemption.beginIfNeeded();
                if (now >= windowAt) {
                    measurement.startWindow();
                    windowAt = NEVER;
                }
                if (control != null && control.obey(measurement)) {
                    break;
                }
                if (now >= tickAt) {
                    tickAt = now + TICK_NANOS;
                    measurement.tick();
                }
                opening.advance(now);
                if (now >= writeAt) {
                    writeAt = now + WRITE_NANOS;
                    outputs.writeFiles();
                }
            } catch (NoRoom | OutOfMemoryError heapIsFull) {
                // The application may yet recover, and the counters lose nothing meanwhile.
            } catch (SecurityException denied) {
                if (!exemption.beginIfNeeded()) { // Or else the manager came during this round.
                    throw denied;
                }
            }
        }
        if (windowAt != NEVER && !abandoned) {
            console.reduced("the measurement ended before the delay did, so the results include the warm-up");
        }
    }

    /** May return early. */
    @SuppressWarnings("WaitNotInLoop") // The caller loops.
    private synchronized boolean sleepUnlessStopped(long nanos) {
        try {
            if (!stopAsked) {
                wait(Math.max(1, TimeUnit.NANOSECONDS.toMillis(nanos)));
            }
        } catch (InterruptedException e) {
            // Some programs interrupt every thread that they find, which is no reason to stop measuring.
        }
        return stopAsked;
    }

    private synchronized boolean isJvmEnding() {
        return jvmIsEnding;
    }

    private synchronized void reach(Stage next) {
        stage = next;
        notifyAll();
    }

    private static long nanos(@Nullable Duration duration) {
        return duration == null ? NEVER : duration.toNanos();
    }
}
