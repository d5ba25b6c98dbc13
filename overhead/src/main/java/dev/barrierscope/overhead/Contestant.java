package dev.barrierscope.overhead;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.zip.ZipFile;

/** A JVM's extra flags, under a name. */
record Contestant(String name, List<String> flags) {
    static final Contestant PLAIN = new Contestant("plain", List.of());

    private static final Path PEERS = Path.of("overhead", "target", "peers").toAbsolutePath();

    /** A peer's name, {@code default}, the agent's options, or JVM flags separated by spaces. */
    static Contestant of(String name, Path agent) throws IOException {
        return new Contestant(
                name,
                switch (name) {
                    case "plain" -> List.of();
                    case "allocation-instrumenter" ->
                        List.of(
                                "-javaagent:" + PEERS.resolve("java-allocation-instrumenter-3.3.4.jar"),
                                "-Dallocation.instrumenter=true");
                    case "jacoco" -> List.of("-javaagent:" + PEERS.resolve("jacoco.jar") + "=output=none");
                    case "jfr" ->
                        List.of("-XX:StartFlightRecording=settings=profile,filename=" + PEERS.resolve("overhead.jfr"));
                    case "async-profiler" ->
                        List.of("-agentpath:" + asyncProfiler() + "=start,event=alloc,file="
                                + PEERS.resolve("overhead.collapsed"));
                    default ->
                        name.startsWith("-")
                                ? List.of(name.split(" +", -1))
                                : List.of("-javaagent:" + agent + "=listen=0," + (name.equals("default") ? "" : name));
                });
    }

    private static Path asyncProfiler() throws IOException {
        String platform = System.getProperty("os.name").startsWith("Mac")
                ? "macos"
                : System.getProperty("os.arch").equals("aarch64") ? "linux-arm64" : "linux-x64";
        Path library = PEERS.resolve("libasyncProfiler.so");
        try (ZipFile jar = new ZipFile(PEERS.resolve("async-profiler.jar").toFile());
                InputStream in = jar.getInputStream(jar.getEntry(platform + "/libasyncProfiler.so"))) {
            Files.copy(in, library, StandardCopyOption.REPLACE_EXISTING);
        }
        return library;
    }
}
