package dev.barrierscope.cli;

import dev.barrierscope.compare.Comparer;
import dev.barrierscope.compare.HeapSizes;
import dev.barrierscope.compare.ScorePattern;
import dev.barrierscope.compare.Settings;
import dev.barrierscope.compare.Variant;
import dev.barrierscope.model.Collector;
import dev.barrierscope.options.Durations;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "compare",
        description = "Runs a program under each collector, and says which is best, what each costs, and why.",
        customSynopsis = "barrierscope compare [OPTIONS] -- java -jar app.jar [ARGUMENTS]",
        modelTransformer = CompareCommand.CommandEndsOptions.class,
        sortOptions = false)
final class CompareCommand implements Callable<Integer> {
    private static final List<Collector> COLLECTORS =
            Stream.of(Collector.values()).filter(c -> c != Collector.UNKNOWN).toList();

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    CommandSpec spec;

    @Option(
            names = "--collectors",
            split = ",",
            paramLabel = "NAME",
            description = "Of serial, parallel, g1, zgc, shenandoah and epsilon. Default: all that the JVM offers.")
    List<String> collectors = new ArrayList<>();

    @Option(
            names = "--heap",
            split = ",",
            paramLabel = "SIZE",
            description = "Such as 512m,1g. Default: the command's own, or three times the live heap.")
    List<String> heaps = new ArrayList<>();

    @Option(
            names = "--variant",
            paramLabel = "NAME='FLAGS'",
            description = "One more contestant: JVM flags, which a JDK's folder may precede.")
    List<String> variants = new ArrayList<>();

    @Option(names = "--runs", paramLabel = "N", description = "Timed runs of each contestant. Default: 5.")
    int runs = 5;

    @Option(
            names = "--score",
            paramLabel = "NAME:DIRECTION:PATTERN",
            description =
                    "A figure in the output. DIRECTION is higher, lower, count (operations done) or rate (operations a second).")
    List<String> scores = new ArrayList<>();

    @Option(names = "--equal-work", description = "Every run does the same work, so rank even if wall times tie.")
    boolean equalWork;

    @Option(names = "--warmup", paramLabel = "TIME", description = "Measure from this time on, such as 10s.")
    @Nullable
    String warmup;

    @Option(
            names = "--marker",
            paramLabel = "PATTERN",
            description = "Measure from the first line of output that matches.")
    @Nullable
    String marker;

    @Option(names = "--ready", paramLabel = "URL", description = "For a service: answers once it is ready.")
    @Nullable
    String ready;

    @Option(
            names = "--load",
            paramLabel = "'COMMAND'",
            description = "For a service: a shell command, run once to warm up and once measured.")
    @Nullable
    String load;

    @Option(
            names = "--barriers",
            description = "Also measure store and load barriers, by switching them on in passive Shenandoah.")
    boolean barriers;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            description = "For one run. Default: ten times the first run, plus a minute.")
    @Nullable
    String timeout;

    @Option(names = "--out", paramLabel = "DIR", description = "For the results. Default: barrierscope-comparison.")
    Path out = Path.of("barrierscope-comparison");

    @Option(names = "--resume", description = "Go on from the runs that the same command line has left in DIR.")
    boolean resume;

    @Parameters(arity = "1..*", paramLabel = "COMMAND", description = "java and its arguments, or a launch script.")
    List<String> command = new ArrayList<>();

    /** Leaves the program's own options to it even if the {@code --} is forgotten. */
    static final class CommandEndsOptions implements CommandLine.IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            command.parser().stopAtPositional(true);
            return command;
        }
    }

    @Override
    public Integer call() throws IOException {
        Comparer comparer = new Comparer(
                settings(), spec.commandLine().getOut(), spec.commandLine().getErr());
        // On Ctrl-C the JVM waits for this thread to end its children and report.
        Thread worker = Thread.currentThread();
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (!ended.isDone()) {
                worker.interrupt();
                ended.join();
            }
        }));
        try {
            return comparer.run() ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
        } finally {
            ended.complete(true);
        }
    }

    private Settings settings() {
        require(runs >= 1 && runs <= Settings.MOST_ROUNDS, "--runs takes a number from 1 to " + Settings.MOST_ROUNDS);
        List<Variant> contestants = parseAll("--variant", variants, Variant::parse);
        List<ScorePattern> patterns = parseAll("--score", scores, ScorePattern::parse);
        require(
                distinct(Stream.concat(
                        contestants.stream().map(Variant::name),
                        COLLECTORS.stream().map(Collector::title))),
                "each --variant needs a name of its own, other than a collector's");
        require(distinct(patterns.stream().map(ScorePattern::name)), "each --score needs a name of its own");
        return new Settings(
                command,
                parseAll("--collectors", collectors, CompareCommand::collector).stream()
                        .distinct()
                        .toList(),
                parseAll("--heap", heaps, HeapSizes::parse).stream()
                        .distinct()
                        .sorted()
                        .toList(),
                contestants,
                patterns,
                equalWork,
                window(),
                runs,
                timeout == null ? null : parse("--timeout", timeout, CompareCommand::time),
                barriers,
                resume,
                out,
                OwnJar.path());
    }

    private Settings.Window window() {
        require((ready == null) == (load == null), "--ready and --load go together");
        require(
                (warmup == null ? 0 : 1) + (marker == null ? 0 : 1) + (ready == null ? 0 : 1) <= 1,
                "use only one of --warmup, --marker and --ready");
        if (ready != null && load != null) {
            return new Settings.UnderLoad(parse("--ready", ready, CompareCommand::url), load);
        }
        if (marker != null) {
            return new Settings.AfterMarker(parse("--marker", marker, ScorePattern::regex));
        }
        return warmup == null
                ? new Settings.WholeRun()
                : new Settings.AfterWarmUp(parse("--warmup", warmup, CompareCommand::time));
    }

    private static Collector collector(String name) {
        return COLLECTORS.stream()
                .filter(collector -> collector.title().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'" + name + "' is not one of " + COLLECTORS));
    }

    private static Duration time(String text) {
        Duration time;
        try {
            time = Durations.parse(text);
        } catch (IllegalArgumentException valid) {
            throw new IllegalArgumentException("use " + valid.getMessage(), valid);
        }
        if (time.isZero()) {
            throw new IllegalArgumentException("use a time above zero");
        }
        return time;
    }

    private static URI url(String text) {
        URI url = URI.create(text.strip());
        if (url.getAuthority() == null || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
            throw new IllegalArgumentException("use a URL such as http://localhost:8080/ready");
        }
        return url;
    }

    private static boolean distinct(Stream<String> names) {
        List<String> all = names.map(name -> name.toLowerCase(Locale.ROOT)).toList();
        return all.stream().distinct().count() == all.size();
    }

    private <T> List<T> parseAll(String option, List<String> texts, Function<String, T> parser) {
        return texts.stream().map(text -> parse(option, text, parser)).toList();
    }

    private <T> T parse(String option, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), "Wrong " + option + ": " + e.getMessage(), e);
        }
    }

    private void require(boolean condition, String message) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }
}
