package dev.barrierscope.calibration;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Collector;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Measures the paths of one collector mode. Rounds alternate between it and Epsilon, so that drift cancels. */
public final class Calibrator {
    private static final String UNLOCK = "-XX:+UnlockExperimentalVMOptions";

    private final KernelRunner runner;
    private final Mode mode;
    private final List<String> flags = new ArrayList<>(List.of(UNLOCK, "-XX:+UnlockDiagnosticVMOptions"));
    private final String finalFlags;

    public Calibrator(KernelRunner runner, Mode mode) throws IOException {
        this.runner = runner;
        this.mode = mode;
        flags.add("-XX:+" + mode.collector().flag());
        if (mode.collector() == Collector.ZGC && hasFlag(runner.finalFlags(flags), "ZGenerational")) {
            flags.add(mode.generational() ? "-XX:+ZGenerational" : "-XX:-ZGenerational");
        }
        if (mode.collector() == Collector.SHENANDOAH && mode.generational()) {
            flags.add("-XX:ShenandoahGCMode=generational");
        }
        finalFlags = runner.finalFlags(flags);
    }

    /** Whether this JDK can run the mode. */
    public boolean isAvailable() {
        if (mode.collector() == Collector.ZGC && !hasFlag(finalFlags, "ZGenerational")) {
            return !finalFlags.isEmpty() && hasFlag(finalFlags, "ZYoungGCThreads") == mode.generational();
        }
        return !finalFlags.isEmpty();
    }

    public Mode mode() {
        return mode;
    }

    /** @param budget after the first, no round starts that is likely to end later */
    public Calibration measure(int mostRounds, Duration budget, Runnable afterRound) throws IOException {
        Set<BarrierPath> paths = measurablePaths();
        List<BarrierPath> loops = paths.stream().map(Round::sameLoop).distinct().toList();
        List<String> epsilon = new ArrayList<>(List.of(UNLOCK, "-XX:+UseEpsilonGC"));
        if (mode.collector() == Collector.ZGC) {
            epsilon.add("-XX:-UseCompressedOops");
        }
        List<Round> rounds = new ArrayList<>();
        long start = System.nanoTime();
        do {
            rounds.add(new Round(runner.time(paths, flags), runner.time(loops, epsilon)));
            afterRound.run();
        } while (rounds.size() < mostRounds
                && (System.nanoTime() - start) / rounds.size() * (rounds.size() + 1) < budget.toNanos());

        Map<BarrierPath, Calibration.Cost> costs = new EnumMap<>(BarrierPath.class);
        for (BarrierPath path : paths) {
            DescriptiveStatistics seconds = new DescriptiveStatistics(
                    rounds.stream().mapToDouble(round -> round.cost(path)).toArray());
            costs.put(path, new Calibration.Cost(seconds.getPercentile(50), seconds.getMin(), seconds.getMax()));
        }
        return new Calibration(
                Calibration.FORMAT_VERSION,
                Host.machine(),
                Host.jdk(),
                mode.collector(),
                mode.generational(),
                rounds.size(),
                costs);
    }

    private Set<BarrierPath> measurablePaths() {
        Set<BarrierPath> paths = mode.paths();
        if (mode.collector() == Collector.SHENANDOAH) {
            // Nothing holds Shenandoah in the phases in which loads are slow.
            paths.remove(BarrierPath.LOAD_SLOW);
        }
        if (!hasFlag(finalFlags, "G1UpdateBufferSize")) {
            // A G1 without a card queue has no test for young cards either.
            paths.removeAll(List.of(BarrierPath.CARD_YOUNG, BarrierPath.CARD_ENQUEUE, BarrierPath.CARD_BUFFER_FULL));
        }
        return paths;
    }

    private static boolean hasFlag(String finalFlags, String name) {
        return Pattern.compile("\\s" + name + "\\s").matcher(finalFlags).find();
    }
}
