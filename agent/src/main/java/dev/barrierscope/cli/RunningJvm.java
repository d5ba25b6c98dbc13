package dev.barrierscope.cli;

import dev.barrierscope.attach.Answer;
import dev.barrierscope.attach.Courier;
import dev.barrierscope.attach.Request;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Parameters;

/** The PID parameter of {@code attach} and {@code detach}. */
final class RunningJvm {
    @Parameters(index = "0", paramLabel = "PID", description = "The JVM's process id, as `jcmd -l` lists it.")
    private long pid;

    long pid() {
        return pid;
    }

    /** Prints the agent's answer. */
    void ask(Request.Action action, String options) throws IOException {
        Request request =
                new Request(action, options, Path.of("").toAbsolutePath().toString());
        Answer answer = Courier.deliver(request, pid, OwnJar.path());
        answer.lines().forEach(System.out::println);
        answer.warnings().forEach(warning -> System.err.println("barrierscope: " + warning));
        if (answer.failure() != null) {
            throw new IOException("process " + pid + ": " + answer.failure());
        }
    }
}
