package dev.barrierscope.it.compare;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Does what the property {@code mood} says, so that each variant can fail in its own way. */
public final class Moody {
    static final int TOUCHED_BYTES = 200 << 20;
    static volatile Object sink;

    public static void main(String[] args) throws Exception {
        String collector = ManagementFactory.getGarbageCollectorMXBeans().get(0).getName();
        System.out.println("serial: " + (collector.equals("Copy") ? 1 : 0));
        System.out.println("heap: " + (Runtime.getRuntime().maxMemory() >> 20));
        System.out.println("kept: " + System.getProperty("kept", "").length());
        switch (System.getProperty("mood", "calm")) {
            case "exit" -> System.exit(3);
            case "throw" -> throw new IllegalStateException("application data");
            case "halt" -> Runtime.getRuntime().halt(0);
            case "hoard" -> new Thread(Moody::hoard).start();
            case "hang" -> hang();
            case "phases" -> phases();
            case "grow" -> touch();
            default -> {}
        }
    }

    private static void hoard() {
        List<long[]> kept = new ArrayList<>();
        sink = kept;
        while (true) {
            kept.add(new long[1 << 14]);
        }
    }

    /** Unless a file says not to. */
    private static void hang() throws IOException, InterruptedException {
        if (Files.notExists(Path.of("calm"))) {
            Process child = new ProcessBuilder("sleep", "600").start();
            Files.writeString(Path.of("pids.part"), ProcessHandle.current().pid() + "\n" + child.pid());
            Files.move(Path.of("pids.part"), Path.of("pids"));
            child.waitFor();
        }
    }

    /** Collects five times before the marker and twice after it. */
    private static void phases() throws InterruptedException {
        for (int i = 0; i < 7; i++) {
            if (i == 5) {
                System.out.println("warmed up");
                awaitWindow();
            }
            System.gc();
        }
    }

    /** Keeps the test free of timing. The first run, known by its flags, opens no window. */
    private static void awaitWindow() throws InterruptedException {
        String agent = ManagementFactory.getRuntimeMXBean().getInputArguments().toString();
        Path started = Path.of(agent.replaceAll(".*control=([^,\\]]*).*", "$1") + ".started");
        while (Files.notExists(started) && !agent.contains("LogVMOutput")) {
            Thread.sleep(10);
        }
    }

    /** As the very last thing, so that only a reading at the end sees it. */
    private static void touch() {
        byte[] bytes = new byte[TOUCHED_BYTES];
        Arrays.fill(bytes, (byte) 1);
        sink = bytes;
    }
}
