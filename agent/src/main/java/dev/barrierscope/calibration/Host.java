package dev.barrierscope.calibration;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a calibration is valid for. Neither the host's name nor its number of processors is part of that. */
final class Host {
    private static final Path CPU_INFO = Path.of("/proc/cpuinfo");

    private Host() {}

    static String machine() throws IOException {
        String system = System.getProperty("os.name") + " " + System.getProperty("os.arch");
        if (Files.isReadable(CPU_INFO)) {
            try (BufferedReader in = Files.newBufferedReader(CPU_INFO)) {
                for (String line = in.readLine(); line != null; line = in.readLine()) {
                    if (line.startsWith("model name") || line.startsWith("CPU part")) {
                        return line.substring(line.indexOf(':') + 1).strip() + ", " + system;
                    }
                }
            }
        }
        return system;
    }

    static String jdk() {
        return System.getProperty("java.vm.vendor") + " " + System.getProperty("java.vm.version");
    }
}
