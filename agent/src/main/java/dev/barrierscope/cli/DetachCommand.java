package dev.barrierscope.cli;

import dev.barrierscope.attach.Request;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "detach",
        description = "Ends the measurement in a running JVM: restores its classes, writes the files and prints the"
                + " summary.")
final class DetachCommand implements Callable<Integer> {
    @Mixin
    private RunningJvm jvm = new RunningJvm();

    @Override
    public Integer call() throws IOException {
        jvm.ask(Request.Action.DETACH, "");
        return 0;
    }
}
