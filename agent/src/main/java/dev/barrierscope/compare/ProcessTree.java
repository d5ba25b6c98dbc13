package dev.barrierscope.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A command that was started here, with all that it starts. Where it can, it runs in a session of its own: that keeps
 * Ctrl-C for us to handle, and identifies processes whose parent has gone.
 */
final class ProcessTree implements AutoCloseable {
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final @Nullable String SETSID = Stream.of("/usr/bin/setsid", "/bin/setsid")
            .filter(file -> Files.isExecutable(Path.of(file)))
            .findFirst()
            .orElse(null);

    private final long startNanos = System.nanoTime();
    private final Process root;
    private final CompletableFuture<Long> endNanos;

    /** Starts the command with empty input, and its output and errors in one log. */
    ProcessTree(ProcessBuilder builder, Path log) throws IOException {
        if (SETSID != null) {
            List<String> command = new ArrayList<>(builder.command());
            command.addAll(0, List.of(SETSID, "--"));
            builder.command(command);
        }
        root = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        endNanos = root.onExit().thenApply(ended -> System.nanoTime());
        root.getOutputStream().close();
    }

    Process root() {
        return root;
    }

    /** From the start until now, or until the command's own process ended. */
    double seconds() {
        return ((root.isAlive() ? System.nanoTime() : endNanos.join()) - startNanos) / 1e9;
    }

    /** The CPU time of the processes that are still there, and of those that they have waited for. */
    double cpuSeconds() {
        return members()
                .map(process -> Proc.stat(process.pid()))
                .filter(Objects::nonNull)
                .mapToDouble(stat -> stat.ownSeconds() + stat.childSeconds())
                .sum();
    }

    List<ProcessHandle> running() {
        return members().filter(ProcessTree::isRunning).toList();
    }

    /** Asks every process to end, and after a while makes it. An interrupt does not cut this short. */
    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        List<ProcessHandle> left = running();
        left.forEach(ProcessHandle::destroy);
        long asked = System.nanoTime();
        for (long waited = 0; !left.isEmpty() && waited < 2 * GRACE_NANOS; waited = System.nanoTime() - asked) {
            if (waited > GRACE_NANOS) {
                left.forEach(ProcessHandle::destroyForcibly);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
            interrupted |= Thread.interrupted();
            left = Stream.concat(left.stream().filter(ProcessTree::isRunning), running().stream())
                    .distinct()
                    .toList();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private Stream<ProcessHandle> members() {
        Stream<ProcessHandle> family =
                root.isAlive() ? Stream.concat(Stream.of(root.toHandle()), root.descendants()) : Stream.empty();
        Stream<ProcessHandle> session = ProcessHandle.allProcesses().filter(process -> {
            Proc.Stat stat = Proc.stat(process.pid());
            return stat != null && stat.session() == root.pid();
        });
        return Stream.concat(family, session).distinct();
    }

    /** In a container without an init process, nobody collects the orphans that have ended. */
    private static boolean isRunning(ProcessHandle process) {
        Proc.Stat stat = Proc.stat(process.pid());
        return process.isAlive() && (stat == null || !stat.zombie());
    }
}
