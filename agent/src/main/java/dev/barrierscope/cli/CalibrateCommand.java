package dev.barrierscope.cli;

import dev.barrierscope.calibration.Calibration;
import dev.barrierscope.calibration.CalibrationFolder;
import dev.barrierscope.calibration.Calibrator;
import dev.barrierscope.calibration.KernelRunner;
import dev.barrierscope.calibration.Mode;
import dev.barrierscope.model.Collector;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "calibrate",
        description = {
            "Measures what each barrier path costs on this machine and JDK, so that later runs can estimate their"
                    + " time in barriers.",
            "Takes up to two minutes a collector; keep the machine idle meanwhile. The costs are saved under"
                    + " $BARRIERSCOPE_HOME, or else ~/.barrierscope."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CalibrateCommand implements Callable<Integer> {
    private static final String NAMES = "serial, parallel, g1, zgc, shenandoah";

    /** For a collector; its modes share it. */
    private static final Duration BUDGET = Duration.ofSeconds(100);

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--collectors",
            split = ",",
            paramLabel = "NAME",
            description = "Of " + NAMES + ". Default: all that this JDK has.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "--rounds",
            paramLabel = "N",
            defaultValue = "5",
            description = "The most times that each path is measured. Default: ${DEFAULT-VALUE}.")
    private int rounds;

    @Override
    public Integer call() throws IOException {
        if (rounds < 1) {
            throw new ParameterException(spec.commandLine(), "--rounds must be at least 1");
        }
        List<Collector> collectors = names.isEmpty()
                ? List.of(Collector.SERIAL, Collector.PARALLEL, Collector.G1, Collector.ZGC, Collector.SHENANDOAH)
                : names.stream().map(this::collector).distinct().toList();
        CalibrationFolder folder = CalibrationFolder.ofUser();
        folder.prepare();
        boolean complete = true;
        try (KernelRunner runner = new KernelRunner()) {
            for (Collector collector : collectors) {
                complete &= calibrate(collector, runner, folder) || names.isEmpty();
            }
        }
        return complete ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    /** Returns false if the JDK lacks the collector. */
    private boolean calibrate(Collector collector, KernelRunner runner, CalibrationFolder folder) throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        if (collector == Collector.EPSILON) {
            out.println("Epsilon has no barriers, so there is nothing to calibrate.");
            return true;
        }
        List<Calibrator> available = new ArrayList<>();
        for (Mode mode : Mode.of(collector)) {
            Calibrator calibrator = new Calibrator(runner, mode);
            if (calibrator.isAvailable()) {
                available.add(calibrator);
            }
        }
        for (Calibrator calibrator : available) {
            out.append("Measuring ")
                    .append(calibrator.mode().title())
                    .append(' ')
                    .flush();
            Calibration calibration = calibrator.measure(
                    rounds,
                    BUDGET.dividedBy(available.size()),
                    () -> out.append('.').flush());
            print(calibration, out);
            out.printf("Saved in %s%n%n", folder.save(calibration));
        }
        if (available.isEmpty()) {
            spec.commandLine().getErr().println("barrierscope: this JDK has no " + collector.title());
        }
        return !available.isEmpty();
    }

    private static void print(Calibration calibration, PrintWriter out) {
        out.printf(Locale.ROOT, "%n  %-18s %9s   range of %d%n", "path", "ns/access", calibration.rounds());
        calibration
                .costs()
                .forEach((path, cost) -> out.printf(
                        Locale.ROOT,
                        "  %-18s %9.2f   %.2f to %.2f%n",
                        path,
                        cost.seconds() * 1e9,
                        cost.lowSeconds() * 1e9,
                        cost.highSeconds() * 1e9));
    }

    private Collector collector(String name) {
        return Arrays.stream(Collector.values())
                .filter(c -> c != Collector.UNKNOWN && c.toString().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() ->
                        new ParameterException(spec.commandLine(), "unknown collector '" + name + "': use " + NAMES));
    }
}
