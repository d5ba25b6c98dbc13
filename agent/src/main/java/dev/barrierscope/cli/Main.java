package dev.barrierscope.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Properties;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. A command reports a failure by throwing an {@link IOException} whose message is for the user. */
@Command(
        name = "barrierscope",
        description = "Shows what a garbage collector costs a program, and where.",
        footer = "%nAs an agent: java -javaagent:barrierscope.jar[=key=value,...] -jar app.jar",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        subcommands = {
            AttachCommand.class,
            DetachCommand.class,
            ReportCommand.class,
            CalibrateCommand.class,
            CompareCommand.class
        })
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false) // An @file belongs to the user's java command.
                .setParameterExceptionHandler(Main::correct)
                .setExecutionExceptionHandler(Main::explain)
                .execute(args));
    }

    /** A command's whole usage would scroll the cause out of sight. */
    private static int correct(ParameterException wrong, String[] args) {
        CommandLine command = wrong.getCommandLine();
        PrintWriter err = command.getErr();
        err.println(wrong.getMessage());
        UnmatchedArgumentException.printSuggestions(wrong, err);
        if (command.getParent() == null) {
            command.usage(err);
        } else {
            err.print(command.getHelp().fullSynopsis());
            err.println("'" + command.getCommandName() + " --help' says more.");
        }
        return CommandLine.ExitCode.USAGE;
    }

    private static int explain(Exception failure, CommandLine command, CommandLine.ParseResult parsed)
            throws Exception {
        Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
        if (!(cause instanceof IOException)) {
            throw failure;
        }
        command.getErr().println("barrierscope: " + cause.getMessage());
        return CommandLine.ExitCode.SOFTWARE;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            Properties build = new Properties();
            try (InputStream in = Objects.requireNonNull(Main.class.getResourceAsStream("/build.properties"))) {
                build.load(in);
            }
            return new String[] {"barrierscope " + build.getProperty("version")};
        }
    }
}
