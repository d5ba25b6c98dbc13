package dev.barrierscope.compare;

import dev.barrierscope.model.ComparisonResult.Status;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Runs one contestant once, and turns what it leaves behind into a {@link Trial}. */
final class Runner implements Closeable {
    static final String NO_AGENT = "started no JVM that loaded the agent";

    private final Settings settings;
    private final UserCommand command;

    /** Private and plainly named, since the agent's options cannot carry every path. */
    private final Path scratch;

    private final Path agentJar;

    /** What can be seen of a run without the agent. */
    private record Outside(Map<Figure, Double> figures, Map<String, Double> scores) {}

    Runner(Settings settings) throws IOException {
        this.settings = settings;
        command = new UserCommand(settings.command());
        String temporary = System.getProperty("java.io.tmpdir");
        if (temporary.matches(".*[,=%].*")) {
            throw new IOException(
                    "the path " + temporary + " holds one of , = %; choose another with -Djava.io.tmpdir");
        }
        scratch = Files.createTempDirectory("barrierscope-compare").toAbsolutePath();
        Path jar = settings.agentJar();
        agentJar = jar.toString().contains("=") ? Files.copy(jar, scratch.resolve("barrierscope.jar")) : jar;
    }

    /** Runs the command as it is, which also warms the machine up. */
    Survey survey(double timeoutSeconds) throws IOException, InterruptedException {
        Path flagLogs = Files.createDirectory(scratch.resolve("flags"));
        Trial run = run(Contestant.unchanged(), Trial.FIRST, "first", timeoutSeconds, Survey.askForFlags(flagLogs));
        boolean sawJvm = !Folders.isEmpty(flagLogs);
        JvmFlags flags = Survey.readFlags(flagLogs);
        Folders.delete(flagLogs);
        // Another collector or heap may cure a failure, but not one that lies in an option.
        boolean namesOption = String.valueOf(run.failure()).contains(" --");
        if (!run.ok() && (!sawJvm || namesOption)) {
            Path log = settings.out().resolve(String.valueOf(run.file()));
            throw new IOException("the command " + run.failure() + "; its output is in " + log + Output.ending(log));
        }
        return new Survey(run, flags);
    }

    /** @param stem names the run's files */
    Trial run(Contestant contestant, int round, String stem, double timeoutSeconds, List<String> moreFlags)
            throws IOException, InterruptedException {
        Path folder = Files.createDirectory(scratch.resolve("run"));
        String logName = Journal.FOLDER + "/" + stem + ".log";
        Execution.Logs logs =
                new Execution.Logs(settings.out().resolve(logName), Files.createFile(folder.resolve("load.log")));
        long start = System.nanoTime();
        try {
            Jvms jvms = new Jvms(folder);
            Execution execution = new Execution(jvms, logs, timeoutSeconds, round == Trial.FIRST);
            Outside outside = execute(
                    execution, command.with(flags(contestant, round, jvms, moreFlags), contestant.javaHome()), logs);
            List<Jvms.Ended> ended = jvms.ended();
            check(contestant, jvms, ended, outside.scores());
            Files.delete(logs.program());

            AgentFigures inside = new AgentFigures(ended);
            Map<Figure, Double> figures = new EnumMap<>(inside.figures());
            figures.putAll(outside.figures());
            jvms.peakResidentBytes(ended).ifPresent(bytes -> figures.put(Figure.PEAK_RESIDENT, (double) bytes));
            Jvms.Ended main = ended.isEmpty() ? null : ended.get(0);
            return new Trial(
                    contestant.name(),
                    round,
                    Status.OK,
                    null,
                    main != null && round == Trial.EXPLAINING ? keep(main, stem) : null,
                    (System.nanoTime() - start) / 1e9,
                    main == null ? null : main.profile().jvm(),
                    figures,
                    outside.scores(),
                    PauseHistograms.encode(inside.pauses()));
        } catch (RunFailure failure) {
            appendLoadLog(logs);
            return Trial.failed(contestant.name(), round, failure, logName, (System.nanoTime() - start) / 1e9);
        } finally {
            Folders.delete(folder);
        }
    }

    @Override
    public void close() throws IOException {
        Folders.delete(scratch);
    }

    private List<String> flags(Contestant contestant, int round, Jvms jvms, List<String> more) {
        List<String> flags = new ArrayList<>(contestant.overrides());
        // Otherwise a program whose worker ran out of memory could end early, with exit code 0.
        flags.add("-XX:+ExitOnOutOfMemoryError");
        flags.addAll(contestant.flags());
        flags.addAll(more);
        flags.add("-javaagent:" + agentJar + "=" + (round == Trial.EXPLAINING ? "paths=sampled" : "count=none")
                + ",strict=true,quiet=true,listen=off," + jvms.agentOptions());
        return flags;
    }

    private Outside execute(Execution execution, ProcessBuilder builder, Execution.Logs logs)
            throws IOException, InterruptedException, RunFailure {
        Map<Figure, Double> figures = Map.of();
        RunFailure noticed = null;
        try {
            figures = execution.run(builder, settings.window());
        } catch (RunFailure e) {
            noticed = e;
        }
        Output output = new Output(logs.program(), settings.scores());
        RunFailure failure = output.diagnose(noticed);
        if (failure != null) {
            throw failure;
        }
        Map<String, Double> scores = output.scores();
        scores.putAll(new Output(logs.load(), settings.scores()).scores());
        return new Outside(figures, scores);
    }

    /** A run that ended well may still be unfit to count. */
    private void check(Contestant contestant, Jvms jvms, List<Jvms.Ended> ended, Map<String, Double> scores)
            throws IOException, RunFailure {
        if (!jvms.anySeen()) {
            throw new RunFailure(NO_AGENT);
        }
        if (ended.isEmpty() && !(settings.window() instanceof Settings.WholeRun)) {
            throw new RunFailure("was halted before the agent could write its figures");
        }
        Path home = contestant.javaHome();
        String executable = ended.isEmpty() ? null : ended.get(0).executable();
        if (home != null && executable != null && !Files.isSameFile(Path.of(executable), home.resolve("bin/java"))) {
            throw new RunFailure("ran on another JDK: the script heeds neither JAVA_HOME nor PATH");
        }
        for (ScorePattern score : settings.scores()) {
            if (!scores.containsKey(score.name())) {
                throw new RunFailure("printed no number that matches --score " + score.name());
            }
        }
    }

    /** Keeps a profile in a folder that {@code report} can read. */
    private String keep(Jvms.Ended jvm, String stem) throws IOException {
        String name = Journal.FOLDER + "/" + stem;
        Path target = Files.createDirectories(settings.out().resolve(name));
        for (String file : List.of("profile.json", "histograms.hlog")) {
            if (Files.exists(jvm.folder().resolve(file))) {
                Files.copy(jvm.folder().resolve(file), target.resolve(file), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        return name + "/profile.json";
    }

    private static void appendLoadLog(Execution.Logs logs) throws IOException {
        if (Files.size(logs.load()) > 0) {
            Files.writeString(logs.program(), "\n--- the load's output ---\n", StandardOpenOption.APPEND);
            try (var out = Files.newOutputStream(logs.program(), StandardOpenOption.APPEND)) {
                Files.copy(logs.load(), out);
            }
        }
    }
}
