package dev.barrierscope.benchmarks;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a run took place. */
record Machine(String jvm, String os, @Nullable String cpu, int processors, long memoryBytes) {
    static Machine here() throws IOException {
        OperatingSystemMXBean os = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        Path info = Path.of("/proc/cpuinfo");
        List<String> lines = Files.isReadable(info) ? Files.readAllLines(info) : List.of();
        return new Machine(
                System.getProperty("java.vm.name") + " " + System.getProperty("java.vm.version") + ", "
                        + System.getProperty("java.vm.vendor"),
                os.getName() + " " + os.getVersion() + ", " + os.getArch(),
                lines.stream()
                        .filter(line -> line.startsWith("model name"))
                        .map(line -> line.replaceFirst(".*?:", "").strip())
                        .findFirst()
                        .orElse(null),
                os.getAvailableProcessors(),
                os.getTotalMemorySize());
    }
}
