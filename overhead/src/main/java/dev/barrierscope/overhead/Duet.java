package dev.barrierscope.overhead;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.stat.StatUtils;

/** Warmed JVMs take short turns, so that the machine's drift hits all alike, and each turn is set against the first JVM's. */
final class Duet {
    /** Medians of the ratios. */
    record Cost(double time, double bytes) {}

    private record Turn(long nanos, long bytes, long checksum) {}

    private Duet() {}

    /** Returns the cost of each command after the first. */
    static List<Cost> measure(List<List<String>> commands, int warmUpTurns, int turns) throws IOException {
        List<Process> jvms = new ArrayList<>();
        try {
            for (List<String> command : commands) {
                jvms.add(new ProcessBuilder(command)
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start());
            }
            double[][] times = new double[jvms.size()][turns];
            double[][] bytes = new double[jvms.size()][turns];
            for (int round = -warmUpTurns; round < turns; round++) {
                Turn plain = take(jvms.get(0), commands.get(0));
                for (int i = 1; i < jvms.size(); i++) {
                    Turn turn = take(jvms.get(i), commands.get(i));
                    if (turn.checksum() != plain.checksum()) {
                        throw new IOException("another result from " + commands.get(i));
                    }
                    if (round >= 0) {
                        times[i][round] = (double) turn.nanos() / plain.nanos();
                        bytes[i][round] = (turn.bytes() + 1.0) / (plain.bytes() + 1.0);
                    }
                }
            }
            List<Cost> costs = new ArrayList<>();
            for (int i = 1; i < jvms.size(); i++) {
                costs.add(new Cost(StatUtils.percentile(times[i], 50), StatUtils.percentile(bytes[i], 50)));
            }
            return costs;
        } finally {
            jvms.forEach(Process::destroy);
            jvms.forEach(jvm -> jvm.onExit().join());
        }
    }

    private static Turn take(Process jvm, List<String> command) throws IOException {
        jvm.getOutputStream().write('\n');
        jvm.getOutputStream().flush();
        BufferedReader out = jvm.inputReader();
        for (String line = out.readLine(); line != null; line = out.readLine()) {
            String[] words = line.split(" ", -1);
            if (words[0].equals("TURN")) {
                return new Turn(Long.parseLong(words[1]), Long.parseLong(words[2]), Long.parseLong(words[3]));
            }
        }
        throw new IOException("ended early: " + String.join(" ", command));
    }
}
