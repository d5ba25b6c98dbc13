package dev.barrierscope.cli;

import dev.barrierscope.attach.Request;
import dev.barrierscope.options.Options;
import dev.barrierscope.options.Shell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "attach",
        description = "Starts measuring a running JVM, and prints the URL of its live page.",
        footer = "%nExample: barrierscope attach 4242 out=results,duration=60s")
final class AttachCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Mixin
    private RunningJvm jvm = new RunningJvm();

    @Parameters(
            index = "1..*",
            paramLabel = "OPTIONS",
            description = {
                "The agent's options, as key=value,key=value:",
                "count=none|allocations|stores|references|all",
                "paths=off|observed|sampled",
                "include=com.acme.*:java.util.*, exclude=...",
                "listen=[HOST:]PORT|off",
                "out=FOLDER, relative to this one",
                "delay=30s, duration=5m, control=FILE",
                "label=NAME:VALUE, strict=true, quiet=true"
            })
    private List<String> options = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        String text = String.join(",", options);
        try {
            Options.parse(text); // A typing error is no reason to touch the JVM.
        } catch (IllegalArgumentException wrong) {
            throw new ParameterException(spec.commandLine(), wrong.getMessage(), wrong);
        }
        jvm.ask(Request.Action.ATTACH, text);
        System.out.println("To end the measurement now: java -jar "
                + Shell.word(OwnJar.path().toString()) + " detach " + jvm.pid());
        return 0;
    }
}
