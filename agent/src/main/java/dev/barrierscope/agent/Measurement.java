package dev.barrierscope.agent;

import dev.barrierscope.calibration.Estimates;
import dev.barrierscope.gc.GcFigures;
import dev.barrierscope.gc.GcWatcher;
import dev.barrierscope.model.Distribution;
import dev.barrierscope.model.Profile;
import dev.barrierscope.model.Snapshot;
import dev.barrierscope.model.SnapshotSource;
import dev.barrierscope.options.Options;
import dev.barrierscope.vm.Vm;
import java.util.List;
import java.util.Locale;

/** Joins the probes' figures and the collector's into snapshots. */
final class Measurement implements SnapshotSource {
    private final Options options;
    private final Vm vm;
    private final Console console;
    private final GcWatcher gc;
    private long windowStartMillis = System.currentTimeMillis();
    private long windowStartNanos = System.nanoTime();

    Measurement(Options options, Vm vm, Console console) {
        this.options = options;
        this.vm = vm;
        this.console = console;
        this.gc = GcWatcher.start(vm, console);
    }

    synchronized void tick() {
        gc.tick();
    }

    synchronized void startWindow() {
        windowStartMillis = System.currentTimeMillis();
        windowStartNanos = System.nanoTime();
        gc.startWindow();
    }

    @Override
    public synchronized Snapshot live() {
        return join(gc.sinceStart());
    }

    @Override
    public synchronized Snapshot whole() {
        Snapshot snapshot = join(gc.window());
        return new Snapshot(Estimates.addTo(snapshot.profile()), snapshot.histograms());
    }

    synchronized void close() {
        gc.close();
    }

    private Snapshot join(GcFigures figures) {
        Profile.Run run = new Profile.Run(
                windowStartMillis,
                (System.nanoTime() - windowStartNanos) / 1e9,
                options.count().name().toLowerCase(Locale.ROOT),
                options.paths().name().toLowerCase(Locale.ROOT),
                options.labels());
        return new Snapshot(
                new Profile(
                        Profile.FORMAT_VERSION,
                        vm.describe(),
                        run,
                        new Profile.Classes(0, 0, List.of()),
                        List.of(),
                        null,
                        null,
                        figures.gc(),
                        figures.histograms().stream().map(Distribution::of).toList(),
                        List.of(),
                        List.of(),
                        console.notes(),
                        List.of()),
                figures.histograms());
    }
}
