package dev.barrierscope.options;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Parses {@code key=value,key=value}. It runs before {@code main}, so it does without lambdas and libraries. */
final class OptionParser {
    private static final String KEYS =
            "count, paths, include, exclude, listen, out, delay, duration, control, label, strict, quiet";
    private static final List<String> OWN_LABELS = List.of(
            "collector",
            "op",
            "type",
            "path",
            "basis",
            "name",
            "phase",
            "event",
            "site",
            "le",
            "limit",
            "cause",
            "instruction",
            "jvm_version",
            "count_level",
            "path_mode");

    private final String directory;

    private CountLevel count = CountLevel.REFERENCES;
    private PathMode paths = PathMode.OBSERVED;
    private final List<String> include = new ArrayList<>();
    private final List<String> exclude = new ArrayList<>();
    private @Nullable Listen listen = Listen.DEFAULT;
    private @Nullable Path out;
    private @Nullable Duration delay;
    private @Nullable Duration duration;
    private @Nullable Path control;
    private final Map<String, String> labels = new TreeMap<>();
    private boolean strict;
    private boolean quiet;

    OptionParser(String directory) {
        this.directory = directory;
    }

    Options parse(String text) {
        for (String option : text.split(",", -1)) {
            if (option.isBlank()) {
                continue;
            }
            String[] pair = option.split("=", 2);
            String key = pair[0].strip().toLowerCase(Locale.ROOT);
            String value = pair.length < 2 ? "" : unquoted(pair[1].strip());
            boolean known;
            try {
                requireOneOption(value);
                known = set(key, value);
            } catch (IllegalArgumentException valid) {
                throw new IllegalArgumentException(
                        "wrong option " + key + "=" + value + ": use " + valid.getMessage(), valid);
            }
            if (!known) {
                throw new IllegalArgumentException("unknown option '" + pair[0].strip() + "': the options are " + KEYS
                        + (pair.length < 2 ? "; a comma ends a value, and ':' separates patterns" : ""));
            }
        }
        return new Options(
                count,
                paths,
                List.copyOf(include),
                List.copyOf(exclude),
                listen,
                out,
                delay,
                duration,
                control,
                Collections.unmodifiableMap(labels),
                strict,
                quiet);
    }

    static boolean asksForStrict(String text) {
        return ("," + text + ",")
                .toLowerCase(Locale.ROOT)
                .replace(" ", "")
                .replace("\t", "")
                .replace("\r", "")
                .replace("\n", "")
                .replace("\"", "")
                .replace("'", "")
                .contains(",strict=true,");
    }

    /** No shell has removed the quotes of an option that comes from a build file or a service's settings. */
    private static String unquoted(String value) {
        boolean quoted = value.length() > 1
                && (value.charAt(0) == '"' || value.charAt(0) == '\'')
                && value.charAt(value.length() - 1) == value.charAt(0);
        return quoted ? value.substring(1, value.length() - 1).strip() : value;
    }

    /** Another option after a space or a semicolon would otherwise become part of a folder's name or of a pattern. */
    private static void requireOneOption(String value) {
        String words = value.toLowerCase(Locale.ROOT).replace(';', ' ');
        for (String key : KEYS.split(",", -1)) {
            if (words.contains(" " + key.strip() + "=")) {
                throw new IllegalArgumentException("a comma between options");
            }
        }
    }

    private boolean set(String key, String value) {
        switch (key) {
            case "count" -> count = choice(value, CountLevel.values());
            case "paths" -> paths = choice(value, PathMode.values());
            case "include" -> include.addAll(patterns(value));
            case "exclude" -> exclude.addAll(patterns(value));
            case "listen" -> listen = value.equalsIgnoreCase("off") ? null : address(value);
            case "out" -> out = path(value);
            case "control" -> control = path(value);
            case "delay" -> delay = Durations.parse(value);
            case "duration" -> duration = Durations.parse(value);
            case "label" -> label(value);
            case "strict" -> strict = choice(value, new Boolean[] {true, false});
            case "quiet" -> quiet = choice(value, new Boolean[] {true, false});
            default -> {
                return false;
            }
        }
        return true;
    }

    private static <T> T choice(String value, T[] choices) {
        StringJoiner valid = new StringJoiner(", ", "one of ", "");
        for (T choice : choices) {
            if (choice.toString().equalsIgnoreCase(value)) {
                return choice;
            }
            valid.add(choice.toString().toLowerCase(Locale.ROOT));
        }
        throw new IllegalArgumentException(valid.toString());
    }

    private static List<String> patterns(String value) {
        List<String> patterns = new ArrayList<>();
        for (String pattern : value.split(":", -1)) {
            String name = pattern.strip().replace('/', '.');
            if (name.endsWith(".")) {
                patterns.add(name + "*");
            } else if (!name.isEmpty()) {
                patterns.add(name);
                if (!name.endsWith("*") && Character.isLowerCase(name.charAt(name.lastIndexOf('.') + 1))) {
                    patterns.add(name + ".*"); // It looks like a package.
                }
            }
        }
        if (patterns.isEmpty() || value.contains(";")) {
            throw new IllegalArgumentException("class-name patterns separated by ':', such as com.acme.*:java.util.*");
        }
        return patterns;
    }

    private static Listen address(String value) {
        int colon = value.lastIndexOf(':');
        String host =
                colon <= 0 ? Listen.DEFAULT.host() : value.substring(0, colon).strip();
        try {
            int port = Integer.parseInt(value.substring(colon + 1).strip());
            if (port >= 0 && port <= 65_535 && !host.contains("/")) {
                return new Listen(host, port, true);
            }
        } catch (NumberFormatException notANumber) {
            // Reported below, like a port out of range.
        }
        throw new IllegalArgumentException("[host:]port with a port from 0 to 65535, or off");
    }

    private Path path(String value) {
        String valid = "a path, in which %p stands for the process id";
        if (value.isEmpty()) {
            throw new IllegalArgumentException(valid);
        }
        // No shell expands a tilde in the middle of an argument.
        String name = value.startsWith("~/") ? System.getProperty("user.home") + value.substring(1) : value;
        if (name.contains("%p")) {
            name = name.replace("%p", Long.toString(ProcessHandle.current().pid()));
        }
        try {
            Path path = Path.of(name);
            return path.isAbsolute() ? path : Path.of(directory, name).toAbsolutePath();
        } catch (InvalidPathException e) {
            throw new IllegalArgumentException(valid, e);
        }
    }

    private void label(String value) {
        String[] pair = value.split(":", 2);
        String name = pair[0].strip();
        if (pair.length < 2 || pair[1].isBlank() || !name.matches("[a-zA-Z]\\w*") || OWN_LABELS.contains(name)) {
            throw new IllegalArgumentException(
                    "name:value, with a name of letters, digits and _ other than " + String.join(", ", OWN_LABELS));
        }
        labels.put(name, pair[1].strip());
    }
}
