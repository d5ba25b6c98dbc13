package dev.barrierscope.compare;

import dev.barrierscope.model.ComparisonResult.Status;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a run's log says: its scores, and signs of a failure that the exit code may hide. */
final class Output {
    private static final Pattern OUT_OF_MEMORY = Pattern.compile(
            "(Terminating due to|Exception in thread \".*\"|Exception:) java\\.lang\\.OutOfMemoryError");
    private static final Pattern HEAP_TOO_SMALL = Pattern.compile(
            "java\\.lang\\.OutOfMemoryError|Too small maximum heap|heap too small|GC triggered before VM init");
    private static final Pattern NOT_OFFERED = Pattern.compile(
            "Option -XX:\\+Use\\w+GC not supported|Unrecognized VM option '(Use(Z|Shenandoah|Epsilon)GC'|ShenandoahGCMode=)");
    private static final Pattern FATAL = Pattern.compile(
            "^(Exception in thread \"main\"|# A fatal error has been detected|Error: Could not create the Java Virtual)");

    private static final int ENDING_LINES = 5;

    private final Map<String, Double> scores = new HashMap<>();
    private @Nullable RunFailure certain;
    private @Nullable RunFailure likely;

    Output(Path log, List<ScorePattern> patterns) throws IOException {
        try (Tail tail = new Tail(log)) {
            tail.finish(line -> read(line, patterns));
        }
    }

    /** The last few lines of a log, each on a new line and indented, to follow a message. */
    static String ending(Path log) throws IOException {
        Deque<String> last = new ArrayDeque<>();
        try (Tail tail = new Tail(log)) {
            tail.finish(line -> {
                last.add("\n    " + line);
                if (last.size() > ENDING_LINES) {
                    last.remove();
                }
            });
        }
        return String.join("", last);
    }

    /** The last value of each score that was found. */
    Map<String, Double> scores() {
        return scores;
    }

    /** The best explanation of a failure that was noticed otherwise, or a failure that only the log shows. */
    @Nullable
    RunFailure diagnose(@Nullable RunFailure noticed) {
        if (noticed != null && noticed.status() == Status.FAILED && likely != null) {
            return likely;
        }
        return certain != null && (noticed == null || certain.status() == Status.OUT_OF_MEMORY) ? certain : noticed;
    }

    private void read(String line, List<ScorePattern> patterns) {
        for (ScorePattern pattern : patterns) {
            Double value = pattern.find(line);
            if (value != null) {
                scores.put(pattern.name(), value);
            }
        }
        if (OUT_OF_MEMORY.matcher(line).find()) {
            certain = new RunFailure(Status.OUT_OF_MEMORY, "ran out of memory");
        } else if (HEAP_TOO_SMALL.matcher(line).find()) {
            likely = new RunFailure(Status.OUT_OF_MEMORY, "ran out of memory");
        } else if (NOT_OFFERED.matcher(line).find()) {
            likely = new RunFailure(Status.UNAVAILABLE, "is not offered by this JVM");
        } else if (certain == null && FATAL.matcher(line).find()) {
            certain = new RunFailure("had a JVM that ended with an error");
        }
    }

    /** Reads the lines of a log that may still be growing. */
    static final class Tail implements Closeable {
        private static final int LONGEST_LINE = 1 << 16;

        private final Reader in;
        private final char[] buffer = new char[1 << 14];
        private final StringBuilder line = new StringBuilder();

        Tail(Path log) throws IOException {
            in = new InputStreamReader(Files.newInputStream(log), StandardCharsets.UTF_8);
        }

        /** Passes on the lines that are complete by now. */
        void poll(Consumer<String> lines) throws IOException {
            while (in.ready()) {
                int length = in.read(buffer);
                for (int i = 0; i < length; i++) {
                    if (buffer[i] == '\n' || buffer[i] == '\r') {
                        pass(lines);
                    } else if (line.length() < LONGEST_LINE) {
                        line.append(buffer[i]);
                    }
                }
            }
        }

        void finish(Consumer<String> lines) throws IOException {
            poll(lines);
            pass(lines);
        }

        @Override
        public void close() throws IOException {
            in.close();
        }

        private void pass(Consumer<String> lines) {
            String text = line.toString();
            line.setLength(0);
            // The JVM echoes the flags that it takes from the environment.
            if (!text.isEmpty() && !text.startsWith("Picked up ")) {
                lines.accept(text);
            }
        }
    }
}
