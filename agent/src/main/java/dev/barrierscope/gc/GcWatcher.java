package dev.barrierscope.gc;

import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Messages;
import dev.barrierscope.vm.Vm;
import java.io.IOException;
import java.security.PrivilegedAction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows the collector. Only {@link #start} runs on an application thread; callers serialize the rest. */
public final class GcWatcher {
    private final Sources sources;
    private final Messages messages;
    private final Update tick = new Update(false);
    private final Update snapshot = new Update(true);
    private final long startNanos = System.nanoTime();
    private final long heapCommittedAtStart = Runtime.getRuntime().totalMemory();
    private final long heapUsedAtStart =
            heapCommittedAtStart - Runtime.getRuntime().freeMemory();

    /** Made on first use, off the main thread. */
    private @Nullable Meter meter;

    private @Nullable Period sinceStart;
    private @Nullable Period window;
    private boolean closed;

    private GcWatcher(Sources sources, Messages messages) {
        this.sources = sources;
        this.messages = messages;
    }

    /**
     * Runs before {@code main} and before any class is rewritten, so it does only what cannot wait. On the main thread
     * it counts from the JVM's launch, and on any other, as after an attach, from now.
     */
    public static GcWatcher start(Vm vm, Messages messages) {
        boolean atLaunch = Thread.currentThread().getName().equals("main");
        GcWatcher watcher = new GcWatcher(new Sources(vm, messages, atLaunch), messages);
        if (!atLaunch) {
            watcher.startWindow();
            if (watcher.sinceStart != null) {
                watcher.sinceStart.end();
            }
            watcher.sinceStart = watcher.window;
        }
        return watcher;
    }

    /** Called about once a second. */
    public void tick() {
        tick.runSafely();
    }

    /** Makes {@link #window} start from zero now. */
    public void startWindow() {
        snapshot.runSafely();
        if (meter != null && window != null) {
            if (window.equals(sinceStart)) {
                window.keepOnlyWhatScrapesShow();
            } else {
                window.end();
            }
            window = Period.fromNow(meter);
        }
    }

    /** Up to this moment, for a scrape: totals that never fall, without timeline and slowest pauses. */
    public GcFigures sinceStart() {
        snapshot.runSafely();
        return sinceStart == null ? new GcFigures(null, List.of()) : sinceStart.figures(false);
    }

    /** Everything about the measured window, up to this moment. */
    public GcFigures window() {
        snapshot.runSafely();
        if (meter == null || window == null) {
            return new GcFigures(null, List.of());
        }
        if (meter.tlabs.mayLackRefills()) {
            messages.note("the whole JVM's TLAB refills and waste are lower bounds: they lack what some threads did"
                    + " after the last collection");
        }
        if (sources.collector == Collector.SHENANDOAH) {
            messages.note("the whole JVM's TLAB refills and waste are left out: Shenandoah resets its counters more"
                    + " often than it reports them");
        }
        return window.figures(true);
    }

    /**
     * Whether the figures that were taken last lack a pause by now. Writing the final results takes long enough for
     * that to happen, so whoever writes them should take and write them again while this holds, a few times at most.
     */
    public boolean hasPausedSinceFigures() {
        return !closed && meter != null && meter.hasPaused();
    }

    /** Undoes what {@link #start} did to the JVM. */
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            if (sources.log != null) {
                sources.log.close();
            }
            if (meter != null) {
                meter.tlabs.close();
            }
        } catch (IOException | OutOfMemoryError e) {
            // The files have no names, so they go with the process at the latest.
        }
    }

    /** Brings the figures up to date, with the agent's permissions if the application has a security manager. */
    private final class Update implements PrivilegedAction<Boolean> {
        private final boolean everything;

        Update(boolean everything) {
            this.everything = everything;
        }

        @SuppressWarnings("removal") // Needed for as long as JDK 17 to 23 are supported.
        void runSafely() {
            try {
                if (!closed && !java.security.AccessController.doPrivileged(this)) {
                    boundLog();
                }
            } catch (OutOfMemoryError e) {
                boundLog(); // The heap is full; the next update reads on from here.
            }
        }

        @Override
        public Boolean run() {
            try {
                Meter current = meter == null ? begin() : meter;
                current.update(everything);
                if (!everything && window != null) {
                    window.addMoment();
                }
                return true;
            } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
                if (!(e.getCause() instanceof OutOfMemoryError)) {
                    messages.reduced("the collector's figures may be incomplete: " + e);
                }
                return false;
            }
        }

        private Meter begin() {
            Meter first = new Meter(sources, messages);
            sinceStart = Period.fromLaunch(first, startNanos, heapUsedAtStart, heapCommittedAtStart);
            window = sinceStart;
            meter = first;
            return first;
        }

        /** Keeps the file within its limit also while it cannot be read. The lost pauses are counted later. */
        private void boundLog() {
            try {
                if (sources.log != null && sources.log.isFull()) {
                    sources.log.truncate();
                }
            } catch (IOException | OutOfMemoryError e) {
                // The next update tries again.
            }
        }
    }
}
