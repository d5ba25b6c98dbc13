package dev.barrierscope.compare;

import dev.barrierscope.model.ComparisonResult.Status;
import dev.barrierscope.model.Profile;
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
import org.jspecify.annotations.Nullable;

/** Runs one contestant once, and turns what it leaves behind into a {@link Trial}. */
final class Runner implements Closeable {
    static final String NO_AGENT = "started no JVM that loaded the agent";

    private final Settings settings;
    private final UserCommand command;

    /** Private and plainly named, since the agent's options cannot carry every path. */
    private final Path scratch;

    private final Path agentJar;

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
        boolean wrongPattern = String.valueOf(run.failure()).contains("that matches --");
        if (!run.ok() && (!sawJvm || wrongPattern)) {
            throw new IOException("the command " + run.failure() + "; its output is in "
                    + settings.out().resolve(String.valueOf(run.file())));
        }
        return new Survey(run, flags);
    }

    /** @param stem names the run's files */
    Trial run(Contestant contestant, int round, String stem, double timeoutSeconds, List<String> moreFlags)
            throws IOException, InterruptedException {
        Path folder = Files.createDirectory(scratch.resolve("run"));
        String logName = Journal.FOLDER + "/" + stem + ".log";
        Execution.Logs logs = new Execution.Logs(settings.out().resolve(logName), folder.resolve("load.log"));
        long start = System.nanoTime();
        try {
            Files.writeString(logs.load(), "");
            Jvms jvms = new Jvms(folder);
            ProcessBuilder builder = command.with(flags(contestant, round, jvms, moreFlags), contestant.javaHome());
            Map<Figure, Double> outside = Map.of();
            RunFailure failure = null;
            try {
                outside =
                        new Execution(jvms, logs, timeoutSeconds, round == Trial.FIRST).run(builder, settings.window());
            } catch (RunFailure e) {
                failure = e;
            }
            Output output = new Output(logs.program(), settings.scores());
            Map<String, Double> scores = output.scores();
            scores.putAll(new Output(logs.load(), settings.scores()).scores());
            failure = output.diagnose(failure);
            List<Jvms.Ended> ended = failure == null ? jvms.ended() : List.of();
            failure = failure == null ? flaw(contestant, jvms, ended, scores) : failure;
            double elapsed = (System.nanoTime() - start) / 1e9;
            if (failure != null) {
                appendLoadLog(logs);
                return new Trial(
                        contestant.name(),
                        round,
                        failure.status(),
                        failure.getMessage(),
                        logName,
                        elapsed,
                        null,
                        Map.of(),
                        Map.of(),
                        null);
            }
            Files.delete(logs.program());
            Map<Figure, Double> figures = new EnumMap<>(Figure.class);
            Profile.Jvm jvm = null;
            String pauses = null;
            String profile = null;
            if (!ended.isEmpty()) {
                AgentFigures inside = new AgentFigures(ended);
                figures.putAll(inside.figures());
                figures.put(Figure.WALL, inside.figures().get(Figure.WINDOW));
                pauses = PauseHistograms.encode(inside.pauses());
                jvm = ended.get(0).profile().jvm();
                profile = round == Trial.EXPLAINING ? keep(ended.get(0), stem) : null;
            }
            figures.putAll(outside);
            jvms.peakResidentBytes(ended).ifPresent(bytes -> figures.put(Figure.PEAK_RESIDENT, (double) bytes));
            return new Trial(contestant.name(), round, Status.OK, null, profile, elapsed, jvm, figures, scores, pauses);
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

    /** Why a run that ended well still cannot count. */
    private @Nullable RunFailure flaw(
            Contestant contestant, Jvms jvms, List<Jvms.Ended> ended, Map<String, Double> scores) throws IOException {
        if (!jvms.anySeen()) {
            return new RunFailure(NO_AGENT);
        }
        if (ended.isEmpty() && !(settings.window() instanceof Settings.WholeRun)) {
            return new RunFailure("was halted before the agent could write its figures");
        }
        Path home = contestant.javaHome();
        String executable = ended.isEmpty() ? null : ended.get(0).executable();
        if (home != null && executable != null && !Files.isSameFile(Path.of(executable), home.resolve("bin/java"))) {
            return new RunFailure("ran on another JDK: the script heeds neither JAVA_HOME nor PATH");
        }
        for (ScorePattern score : settings.scores()) {
            if (!scores.containsKey(score.name())) {
                return new RunFailure("printed no number that matches --score " + score.name());
            }
        }
        return null;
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
