package dev.barrierscope.compare;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A further contestant: the user's command with more flags, on another JDK, or both. */
public record Variant(String name, @Nullable Path javaHome, List<String> flags) {
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");
    private static final Pattern WORD = Pattern.compile("(?:" + QUOTED + "|\\S)++");

    /** Parses {@code NAME=[JDK] FLAGS}, where quotes keep spaces. */
    public static Variant parse(String text) {
        String[] pair = text.split("=", 2);
        String name = pair[0].strip();
        if (pair.length < 2 || name.isEmpty() || name.startsWith("-")) {
            throw new IllegalArgumentException("use NAME='FLAGS', such as young='-XX:+UseG1GC -Xmn200m'");
        }
        List<String> words = WORD.matcher(pair[1])
                .results()
                .map(MatchResult::group)
                .map(word -> QUOTED.matcher(word).replaceAll("$1$2"))
                .toList();
        boolean namesJdk = !words.isEmpty() && !words.get(0).startsWith("-");
        List<String> flags = words.subList(namesJdk ? 1 : 0, words.size());
        if (!flags.stream().allMatch(flag -> flag.startsWith("-"))) {
            throw new IllegalArgumentException(
                    "each flag of " + name + " must start with '-'; write one with a value as --flag=value");
        }
        return new Variant(name, namesJdk ? home(words.get(0)) : null, flags);
    }

    private static Path home(String word) {
        Path path = Path.of(word.startsWith("~/") ? System.getProperty("user.home") + word.substring(1) : word);
        Path home = (Files.isRegularFile(path) ? path.resolve("../..") : path)
                .toAbsolutePath()
                .normalize();
        if (!Files.isExecutable(home.resolve("bin/java"))) {
            throw new IllegalArgumentException(word + " is neither a flag, a JDK's folder nor its bin/java");
        }
        return home;
    }
}
