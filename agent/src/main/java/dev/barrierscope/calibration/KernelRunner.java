package dev.barrierscope.calibration;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.JsonFiles;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the kernels in child JVMs, on a copy of JMH that is unpacked into a temporary folder. */
public final class KernelRunner implements Closeable {
    private static final List<String> JARS =
            List.of("kernels.jar", "jmh-core.jar", "jopt-simple.jar", "commons-math3.jar");
    private static final List<String> SCHEDULE = List.of("-f", "1", "-wi", "2", "-w", "100ms", "-i", "6", "-r", "50ms");
    private static final int PATIENCE_SECONDS = 120;

    private final Path folder = Files.createTempDirectory("barrierscope-calibrate");

    private record Score(String benchmark, Metric primaryMetric) {}

    private record Metric(List<List<Double>> rawData) {}

    public KernelRunner() throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        for (String jar : JARS) {
            try (InputStream in = KernelRunner.class.getResourceAsStream(jar)) {
                Files.copy(Objects.requireNonNull(in, jar), folder.resolve(jar));
            }
        }
    }

    /** Every flag and its value in a JVM with these flags; empty if it does not start. */
    String finalFlags(List<String> flags) throws IOException {
        List<String> arguments = new ArrayList<>(flags);
        arguments.addAll(List.of("-XX:+PrintFlagsFinal", "-version"));
        return java(arguments) ? log() : "";
    }

    /** Seconds for one access: of the fastest iteration, since whatever disturbs a kernel slows it down. */
    Map<BarrierPath, Double> time(Collection<BarrierPath> kernels, List<String> flags) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                String.join(File.pathSeparator, JARS),
                "org.openjdk.jmh.Main",
                kernels.stream().map(BarrierPath::toString).collect(Collectors.joining("|", "\\.(", ")$"))));
        arguments.addAll(SCHEDULE);
        arguments.addAll(List.of("-foe", "true", "-rf", "json", "-rff", "scores.json"));
        arguments.addAll(List.of("-jvmArgs", "-Xms512m -Xmx512m " + String.join(" ", flags)));
        if (!java(arguments)) {
            throw new IOException("JMH failed with " + String.join(" ", flags) + ": "
                    + log().lines()
                            .filter(line -> line.contains("Exception") || line.contains("Error"))
                            .findFirst()
                            .orElse("its JVM ended early"));
        }
        Map<BarrierPath, Double> seconds = new EnumMap<>(BarrierPath.class);
        for (Score score : JsonFiles.GSON.fromJson(Files.readString(folder.resolve("scores.json")), Score[].class)) {
            String name = score.benchmark().substring(score.benchmark().lastIndexOf('.') + 1);
            score.primaryMetric().rawData().stream()
                    .flatMap(List::stream)
                    .min(Comparator.naturalOrder())
                    .ifPresent(nanos -> seconds.put(BarrierPath.valueOf(name.toUpperCase(Locale.ROOT)), nanos / 1e9));
        }
        return seconds;
    }

    private boolean java(List<String> arguments) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of(java), arguments.stream()).toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log.txt").toFile());
        // These may select a collector or add an agent.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        Process process = builder.start();
        try {
            if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                throw new IOException("JMH did not finish a round in " + PATIENCE_SECONDS + " s");
            }
            return process.exitValue() == 0;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }

    private String log() throws IOException {
        return Files.readString(folder.resolve("log.txt"), StandardCharsets.ISO_8859_1);
    }

    @Override
    public void close() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        Arrays.stream(Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0]))
                .forEach(File::delete);
        folder.toFile().delete();
    }
}
