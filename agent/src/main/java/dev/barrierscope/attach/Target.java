package dev.barrierscope.attach;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A process that is safe to attach to. Attaching begins with SIGQUIT, which ends most programs that are not a JVM, and
 * makes a JVM that refuses print a thread dump on its stdout.
 */
final class Target {
    static final String ATTACH_IS_DISABLED = "forbids attach (-XX:+DisableAttachMechanism); restart it without that"
            + " flag, or with -javaagent:barrierscope.jar";

    private static final Path SELF = Path.of("/proc/self");
    private static final boolean HAS_PROC = Files.exists(SELF.resolve("status"));
    private static final String FIND_IT = "; `jcmd -l` lists the JVMs and their ids";
    private static final long SIGQUIT_BIT = 1 << 2;
    private static final String ROOT = "0";

    private final long pid;
    private final Path proc;

    private Target(long pid) {
        this.pid = pid;
        this.proc = Path.of("/proc/" + pid);
    }

    /** @throws IOException with the cause and the cure */
    static Target check(long pid) throws IOException {
        ProcessHandle process = ProcessHandle.of(pid)
                .filter(found -> pid > 0 && !found.equals(ProcessHandle.current()))
                .orElseThrow(() -> new IOException("there is no process " + pid + FIND_IT));
        Target target = new Target(pid);
        if (HAS_PROC) {
            target.checkIsJvm();
            target.checkUser(process);
            target.checkListens();
        } else if (!process.info().command().orElse("").matches(".*[/\\\\]javaw?(\\.exe)?")) {
            throw target.refusal("is not a java command of yours; run this as the JVM's user" + FIND_IT);
        }
        return target;
    }

    IOException refusal(String predicate) {
        return new IOException("process " + pid + " " + predicate);
    }

    /** A folder that both sides can reach, by the name that it has for the target. */
    Path temporaryFolder() {
        return Path.of(HAS_PROC ? "/tmp" : System.getProperty("java.io.tmpdir"));
    }

    /** Where a path of the target is for us, which differs if it has a container or a private /tmp. */
    Path reach(Path itsPath) {
        Path root = proc.resolve("root");
        return HAS_PROC && Files.isDirectory(root) ? Path.of(root + itsPath.toString()) : itsPath;
    }

    /** Lets the target read and write a private file of ours. */
    void handOver(Path file) throws IOException {
        if (HAS_PROC && !effective(proc, "Uid").equals(effective(SELF, "Uid"))) {
            Files.setAttribute(file, "unix:uid", Integer.parseUnsignedInt(effective(proc, "Uid")));
        }
    }

    private void checkIsJvm() throws IOException {
        String owner = status(proc, "Tgid").get(0);
        if (!owner.equals(Long.toString(pid))) {
            throw new IOException(pid + " is a thread of process " + owner + "; give the id of the process");
        }
        try (Stream<Path> threads = Files.list(proc.resolve("task"))) {
            if (threads.noneMatch(Target::isVmThread)) {
                throw refusal(
                        "(" + String.join(" ", status(proc, "Name")) + ") is not a running HotSpot JVM" + FIND_IT);
            }
        }
    }

    private void checkUser(ProcessHandle process) throws IOException {
        String user = effective(proc, "Uid");
        String group = effective(proc, "Gid");
        String us = effective(SELF, "Uid");
        if (!us.equals(ROOT) && !(us.equals(user) && effective(SELF, "Gid").equals(group))) {
            throw refusal("belongs to another user or group ("
                    + process.info().user().orElse("uid " + user) + "); run this command as that user: sudo -u '#"
                    + user + "' -g '#" + group + "' java -jar ...");
        }
    }

    private void checkListens() throws IOException {
        if (status(proc, "State").get(0).equalsIgnoreCase("T")) {
            throw refusal("is stopped; continue it first, with kill -CONT " + pid);
        }
        // The JDK finds this out by itself only from a JVM that shares its performance counters.
        List<String> arguments = List.of(read(proc.resolve("cmdline")).split("\0"));
        if (arguments.lastIndexOf("-XX:+DisableAttachMechanism")
                > arguments.lastIndexOf("-XX:-DisableAttachMechanism")) {
            throw refusal(ATTACH_IS_DISABLED);
        }
        List<String> ids = status(proc, "NSpid");
        String ownId = ids.isEmpty() ? Long.toString(pid) : ids.get(ids.size() - 1);
        boolean catchesQuit = (Long.parseUnsignedLong(status(proc, "SigCgt").get(0), 16) & SIGQUIT_BIT) != 0;
        if (!catchesQuit && !Files.exists(reach(temporaryFolder().resolve(".java_pid" + ownId)))) {
            throw refusal("is not listening for attach; if it is still starting, try again, and if it runs with -Xrs,"
                    + " restart it");
        }
    }

    private static boolean isVmThread(Path thread) {
        try {
            return read(thread.resolve("comm")).strip().equals("VM Thread");
        } catch (IOException hasEnded) {
            return false;
        }
    }

    private static String effective(Path process, String id) throws IOException {
        return status(process, id).get(1);
    }

    /** The words of one line of the status file; none if the kernel has no such line. */
    private static List<String> status(Path process, String key) throws IOException {
        return read(process.resolve("status"))
                .lines()
                .filter(line -> line.startsWith(key + ":"))
                .flatMap(line -> Stream.of(line.split("\\s+")).skip(1))
                .toList();
    }

    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    }
}
