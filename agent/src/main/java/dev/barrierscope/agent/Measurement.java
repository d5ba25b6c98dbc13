package dev.barrierscope.agent;

import dev.barrierscope.calibration.Estimates;
import dev.barrierscope.collect.ProbeFigures;
import dev.barrierscope.collect.Probing;
import dev.barrierscope.gc.GcFigures;
import dev.barrierscope.gc.GcWatcher;
import dev.barrierscope.model.Distribution;
import dev.barrierscope.model.Profile;
import dev.barrierscope.model.Series;
import dev.barrierscope.model.Snapshot;
import dev.barrierscope.model.SnapshotSource;
import dev.barrierscope.options.CountLevel;
import dev.barrierscope.options.Options;
import dev.barrierscope.options.PathMode;
import dev.barrierscope.vm.Vm;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Joins the probes' figures and the collector's into snapshots. */
final class Measurement implements SnapshotSource {
    // For each counter in use: what keeping the tallies of its sites takes, and what listing them takes.
    private static final long TALLY_BYTES = 150;
    private static final long LISTING_BYTES = 700;

    private final Options options;
    private final Instrumentation instrumentation;
    private final Console console;
    private final Vm vm;
    private final GcWatcher gc;
    private final HeapRoom room;
    private @Nullable Probing probing;
    private long windowStartMillis = System.currentTimeMillis();
    private long windowStartNanos = System.nanoTime();

    /** Starts following the collector. */
    Measurement(Options options, Instrumentation instrumentation, Console console) {
        this.options = options;
        this.instrumentation = instrumentation;
        this.console = console;
        this.vm = Vm.open(instrumentation, console);
        this.gc = GcWatcher.start(vm, console);
        this.room = new HeapRoom(gc, console);
    }

    Instrumentation instrumentation() {
        return instrumentation;
    }

    Vm vm() {
        return vm;
    }

    /** Returns once the loaded classes are rewritten. */
    synchronized void startProbes() {
        if (options.paths() == PathMode.SAMPLED && !options.count().covers(CountLevel.STORES)) {
            console.reduced("paths=sampled has no effect: it needs count=stores or above");
        }
        if (options.count() != CountLevel.NONE && Runtime.getRuntime().maxMemory() < HeapRoom.LEAST_FOR_PROBES) {
            console.problem("nothing is counted: the probes need a heap of at least 12 MiB");
        } else if (options.count() != CountLevel.NONE) {
            probing = Probing.start(options, vm, instrumentation, console);
        }
    }

    synchronized void tick() {
        room.requireSome();
        gc.tick();
        if (probing != null) {
            room.require(counters() * TALLY_BYTES);
            probing.catchUp();
            probing.reader().tick();
        }
    }

    synchronized void startWindow() {
        if (probing != null) {
            probing.reader().startWindow();
        }
        gc.startWindow();
        windowStartMillis = System.currentTimeMillis();
        windowStartNanos = System.nanoTime();
    }

    @Override
    public synchronized Snapshot live() {
        room.require(counters() * TALLY_BYTES);
        Profile.Run run = run();
        GcFigures collector = gc.sinceStart();
        return join(
                run,
                collector,
                probing == null ? ProbeFigures.NONE : probing.reader().sinceStart(allocatedBytes(collector)));
    }

    @Override
    public synchronized Snapshot whole() {
        room.require(counters() * LISTING_BYTES);
        Profile.Run run = run();
        GcFigures collector = gc.window();
        Snapshot snapshot = join(
                run,
                collector,
                probing == null ? ProbeFigures.NONE : probing.reader().window(allocatedBytes(collector)));
        return new Snapshot(Estimates.addTo(snapshot.profile()), snapshot.histograms());
    }

    synchronized boolean hasRewrittenNothing() {
        return probing != null && probing.reader().hasRewrittenNothing();
    }

    synchronized void leaveNewClasses() {
        if (probing != null) {
            probing.leaveNewClasses();
        }
    }

    /** The last figures are worth a collection, if only that can make room for them. */
    synchronized void makeRoom() {
        if (!room.has(counters() * LISTING_BYTES)) {
            System.gc();
        }
    }

    synchronized boolean hasPausedSinceSnapshot() {
        return gc.hasPausedSinceFigures();
    }

    /** There is no point in restoring the classes of a JVM that is ending. */
    synchronized void close(boolean restoreClasses) {
        gc.close();
        if (probing != null && restoreClasses) {
            probing.stop();
        }
        probing = null;
    }

    private long counters() {
        return probing == null ? 0 : probing.reader().countersInUse();
    }

    private Profile.Run run() {
        return new Profile.Run(
                windowStartMillis,
                (System.nanoTime() - windowStartNanos) / 1e9,
                options.count().name().toLowerCase(Locale.ROOT),
                options.paths().name().toLowerCase(Locale.ROOT),
                options.labels());
    }

    private Snapshot join(Profile.Run run, GcFigures collector, ProbeFigures probes) {
        List<Series> histograms = new ArrayList<>(probes.histograms());
        histograms.addAll(collector.histograms());
        List<Distribution> distributions = new ArrayList<>();
        for (Series series : histograms) {
            distributions.add(Distribution.of(series));
        }
        List<String> notes = new ArrayList<>(console.notes());
        notes.addAll(probes.notes());
        Profile profile = new Profile(
                Profile.FORMAT_VERSION,
                vm.describe(),
                run,
                probes.classes(),
                probes.skipped(),
                probes.totals(),
                null,
                collector.gc(),
                distributions,
                probes.timeline(),
                probes.stacks(),
                notes,
                probes.sites());
        return new Snapshot(profile, histograms);
    }

    private static @Nullable Long allocatedBytes(GcFigures collector) {
        return collector.gc() == null ? null : collector.gc().allocatedBytes();
    }
}
