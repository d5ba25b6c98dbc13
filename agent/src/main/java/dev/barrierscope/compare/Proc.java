package dev.barrierscope.compare;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads Linux's /proc. What cannot be read, on another system or of a process that has ended, is absent. */
final class Proc {
    /** USER_HZ, which is the same on every architecture that HotSpot supports. */
    private static final double TICKS_PER_SECOND = 100;

    private Proc() {}

    /** @param childSeconds the CPU time of the descendants that have ended and were waited for */
    record Stat(boolean zombie, long session, double ownSeconds, double childSeconds) {}

    record Machine(int processors, double busySeconds, double stealSeconds) {}

    static @Nullable Stat stat(long pid) {
        String text = read(pid + "/stat");
        if (text.isEmpty()) {
            return null;
        }
        // The fields after the name, which may itself hold spaces and brackets; see proc_pid_stat(5).
        String[] fields = text.substring(text.lastIndexOf(')') + 2).split(" ", -1);
        return new Stat(
                fields[0].equals("Z"), Long.parseLong(fields[3]), seconds(fields, 11, 12), seconds(fields, 13, 14));
    }

    static @Nullable Machine machine() {
        List<String> lines =
                read("stat").lines().filter(line -> line.startsWith("cpu")).toList();
        if (lines.isEmpty()) {
            return null;
        }
        // user, nice, system, irq and softirq; then steal
        String[] fields = lines.get(0).split(" +", -1);
        return new Machine(lines.size() - 1, seconds(fields, 1, 2, 3, 6, 7), seconds(fields, 8));
    }

    /** One of a process's files of sizes, such as status. It is read a hundred times a second, so little is parsed. */
    record Sizes(String text) {
        /** In bytes, or 0 if the file has no such field. */
        long bytes(String field) {
            int start = text.indexOf("\n" + field + ":");
            return start < 0
                    ? 0
                    : 1024
                            * Long.parseLong(text.substring(text.indexOf(':', start) + 1, text.indexOf(" kB", start))
                                    .strip());
        }
    }

    static Sizes sizes(long pid, String file) {
        return new Sizes(read(pid + "/" + file));
    }

    /** Lowers VmHWM to the present size, and returns whether that worked. */
    static boolean resetPeak(long pid) {
        try {
            Files.writeString(Path.of("/proc/" + pid + "/clear_refs"), "5");
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private static double seconds(String[] fields, int... indices) {
        return IntStream.of(indices).mapToLong(i -> Long.parseLong(fields[i])).sum() / TICKS_PER_SECOND;
    }

    private static String read(String file) {
        try (InputStream in = new FileInputStream("/proc/" + file)) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }
}
