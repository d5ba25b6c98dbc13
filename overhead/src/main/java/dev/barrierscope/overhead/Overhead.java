package dev.barrierscope.overhead;

import dev.barrierscope.overhead.workloads.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.commons.math3.stat.StatUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints each contestant's time and allocated bytes against a plain JVM's, and its start-up time, as a Markdown table. */
@Command(name = "overhead", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class Overhead implements Callable<Integer> {
    private static final int STARTS = 11;

    @Parameters(description = "Peers, the agent's options, or JVM flags.", paramLabel = "CONTESTANT")
    private List<String> names = List.of(
            "default",
            "count=stores",
            "count=allocations",
            "count=none",
            "paths=sampled",
            "allocation-instrumenter",
            "jacoco",
            "jfr",
            "async-profiler");

    @Option(names = "--workloads", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
    private List<Workload> workloads =
            List.of(Workload.H2, Workload.LUCENE, Workload.JACKSON, Workload.RHINO, Workload.JACKSON2);

    @Option(names = "--jdk", description = "The home of the JDK to measure.")
    private Path jdk = Path.of(System.getProperty("java.home"));

    @Option(names = "--collector", description = "As in -XX:+Use<name>GC.")
    private String collector = "G1";

    @Option(names = "--agent")
    private Path agent = Path.of("agent", "target", "barrierscope.jar");

    @Option(names = "--warm-up", description = "Turns of 150 ms that are not measured.")
    private int warmUpTurns = 50;

    @Option(names = "--turns")
    private int turns = 25;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Overhead())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Contestant> all = new ArrayList<>(List.of(Contestant.PLAIN));
        for (String name : names) {
            all.add(Contestant.of(name, agent.toAbsolutePath()));
        }
        List<List<Duet.Cost>> columns = new ArrayList<>();
        for (Workload workload : workloads) {
            System.err.println("measuring " + workload);
            List<String> heap = List.of("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch");
            columns.add(Duet.measure(
                    all.stream()
                            .map(contestant -> command(contestant, heap, workload.name()))
                            .toList(),
                    warmUpTurns,
                    turns));
        }
        double[] startMillis = startMillis(all);

        System.out.println("| | "
                + String.join(" | ", workloads.stream().map(Workload::toString).toList())
                + " | Geomean | Bytes, worst | Start to exit |");
        System.out.println("|---".repeat(workloads.size() + 4) + "|");
        for (int i = 1; i < all.size(); i++) {
            int row = i - 1;
            double[] times = columns.stream()
                    .mapToDouble(column -> column.get(row).time())
                    .toArray();
            StringBuilder line = new StringBuilder("| " + all.get(i).name());
            for (double time : times) {
                line.append(String.format(Locale.ROOT, " | %.2f", time));
            }
            double bytes = columns.stream()
                    .mapToDouble(column -> column.get(row).bytes())
                    .max()
                    .orElseThrow();
            System.out.printf(
                    Locale.ROOT,
                    "%s | %.2f | %.2f | %.0f ms |%n",
                    line,
                    StatUtils.geometricMean(times),
                    bytes,
                    startMillis[i]);
        }
        System.out.printf(Locale.ROOT, "%nThe empty program takes %.0f ms in a plain JVM.%n", startMillis[0]);
        return 0;
    }

    /** The median time of an empty program, with the contestants interleaved. */
    private double[] startMillis(List<Contestant> all) throws IOException, InterruptedException {
        double[][] millis = new double[all.size()][STARTS];
        for (int round = 0; round < STARTS; round++) {
            for (int i = 0; i < all.size(); i++) {
                long start = System.nanoTime();
                new ProcessBuilder(command(all.get(i), List.of()))
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor();
                millis[i][round] = (System.nanoTime() - start) / 1e6;
            }
        }
        return Arrays.stream(millis)
                .mapToDouble(times -> StatUtils.percentile(times, 50))
                .toArray();
    }

    private List<String> command(Contestant contestant, List<String> heap, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(jdk.resolve("bin").resolve("java").toString(), "-XX:+Use" + collector + "GC"));
        command.addAll(heap);
        command.addAll(contestant.flags());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Turns.class.getName()));
        command.addAll(List.of(arguments));
        return command;
    }
}
