package dev.barrierscope.compare;

import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.model.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JVMs of one run, known by the folders that their agents make, and steered through the agents' control file. */
final class Jvms {
    private final Path folder;
    private final Map<Long, PeakMemory> memory = new HashMap<>();
    private final Map<Long, ProcessHandle> running = new HashMap<>();
    private final Map<Long, String> executables = new HashMap<>();

    /** @param folder holds the JVM's profile.json and histograms.hlog */
    record Ended(Path folder, Profile profile, @Nullable String executable) {}

    /** @param folder an empty one, whose path the agent's options can carry */
    Jvms(Path folder) throws IOException {
        this.folder = folder;
        Files.createDirectory(folder.resolve("jvms"));
    }

    String agentOptions() {
        return "out=" + folder.resolve("jvms/%p") + ",control=" + folder.resolve("control");
    }

    /** Looks for new JVMs, and at the memory of all. */
    void poll() {
        String[] names = folder.resolve("jvms").toFile().list();
        for (String name : names == null ? new String[0] : names) {
            long pid = Long.parseLong(name);
            if (memory.putIfAbsent(pid, new PeakMemory(pid)) == null) {
                ProcessHandle.of(pid).ifPresent(process -> {
                    running.put(pid, process);
                    process.info().command().ifPresent(file -> executables.put(pid, file));
                });
            }
        }
        running.values().removeIf(process -> !process.isAlive());
        memory.forEach((pid, peak) -> {
            if (running.containsKey(pid)) {
                peak.sample();
            }
        });
    }

    boolean anySeen() {
        return !memory.isEmpty();
    }

    boolean includes(ProcessHandle process) {
        return running.containsValue(process);
    }

    void startWindow() throws IOException {
        poll();
        memory.keySet().removeIf(pid -> !running.containsKey(pid));
        memory.values().forEach(PeakMemory::restart);
        // A JVM that ended earlier has confirmed its own stop.
        Files.deleteIfExists(folder.resolve("control.stopped"));
        Files.writeString(folder.resolve("control"), "start");
    }

    void stopWindow() throws IOException {
        poll();
        running.clear();
        Files.deleteIfExists(folder.resolve("control.stopped"));
        Files.writeString(folder.resolve("control"), "stop");
    }

    boolean windowStarted() {
        return Files.exists(folder.resolve("control.started"));
    }

    /** Whether an agent has written its final figures, which a JVM that is halted or killed does not. */
    boolean windowStopped() {
        return Files.exists(folder.resolve("control.stopped"));
    }

    /** The JVMs that ran in the window and left a profile, the longest-running first. */
    List<Ended> ended() throws IOException {
        List<Ended> ended = new ArrayList<>();
        for (long pid : windowStopped() ? memory.keySet() : List.<Long>of()) {
            Path own = folder.resolve("jvms/" + pid);
            if (Files.exists(own.resolve("profile.json"))) {
                Profile profile = JsonFiles.read(own.resolve("profile.json"), Profile.class, Profile.FORMAT_VERSION);
                ended.add(new Ended(own, profile, executables.get(pid)));
            }
        }
        ended.sort(Comparator.comparingDouble(jvm -> -jvm.profile().run().seconds()));
        return ended;
    }

    /** Of the largest JVM. */
    Optional<Long> peakResidentBytes(List<Ended> ended) {
        Map<Long, Profile> profiles = new HashMap<>();
        ended.forEach(jvm -> profiles.put(jvm.profile().jvm().pid(), jvm.profile()));
        return memory.entrySet().stream()
                .flatMap(jvm -> Stream.ofNullable(jvm.getValue().bytes(profiles.get(jvm.getKey()))))
                .max(Comparator.naturalOrder());
    }
}
