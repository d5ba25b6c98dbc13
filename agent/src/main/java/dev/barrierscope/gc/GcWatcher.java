package dev.barrierscope.gc;

import dev.barrierscope.model.Messages;
import dev.barrierscope.vm.Vm;
import java.util.List;

/** Follows the collector. Only {@link #start} runs on an application thread; callers serialize the rest. */
public final class GcWatcher {
    private GcWatcher() {}

    /** Runs before {@code main} and before any class is rewritten, so it does only what cannot wait. */
    public static GcWatcher start(Vm vm, Messages messages) {
        return new GcWatcher();
    }

    /** Called about once a second. */
    public void tick() {}

    /** Makes {@link #window} start from zero now. */
    public void startWindow() {}

    /** Up to this moment, for a scrape: totals that never fall, without timeline and slowest pauses. */
    public GcFigures sinceStart() {
        return new GcFigures(null, List.of());
    }

    /** Everything about the measured window, up to this moment. */
    public GcFigures window() {
        return new GcFigures(null, List.of());
    }

    /** Undoes what {@link #start} did to the JVM. */
    public void close() {}
}
