package dev.barrierscope.compare;

import dev.barrierscope.options.Shell;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The user's command, and how to give its JVMs flags that come after their own, and so win. */
record UserCommand(List<String> words) {
    /** Unlike JAVA_TOOL_OPTIONS, HotSpot reads this variable after the command line. */
    private static final String LAST_OPTIONS = "_JAVA_OPTIONS";

    private static final Set<String> BEFORE_PROGRAM = Set.of("-jar", "-m", "--module");
    private static final Set<String> BEFORE_VALUE = Set.of(
            "-cp",
            "-classpath",
            "--class-path",
            "-p",
            "--module-path",
            "--upgrade-module-path",
            "--add-modules",
            "--limit-modules",
            "--add-exports",
            "--add-opens",
            "--add-reads",
            "--patch-module",
            "--enable-native-access",
            "--source");

    ProcessBuilder with(List<String> flags, @Nullable Path javaHome) {
        List<String> command = new ArrayList<>(words);
        ProcessBuilder builder = new ProcessBuilder(command);
        Map<String, String> environment = builder.environment();
        if (javaHome != null) {
            environment.put("JAVA_HOME", javaHome.toString());
            environment.merge("PATH", javaHome.resolve("bin").toString(), (old, bin) -> bin + File.pathSeparator + old);
            if (isJava()) {
                command.set(0, javaHome.resolve("bin/java").toString());
            }
        }
        int program = program();
        if (program > 0 && !environment.containsKey(LAST_OPTIONS)) {
            command.addAll(program, flags);
        } else {
            String options = flags.stream().map(Shell::word).collect(Collectors.joining(" "));
            environment.merge(LAST_OPTIONS, options, (old, ours) -> old + " " + ours);
        }
        return builder;
    }

    /** Names the program and no more, since any option or argument may hold a secret. */
    String shown() {
        int start = program();
        if (start < 0) {
            return new File(words.get(0)).getName();
        }
        int end = Math.min(words.size(), start + (BEFORE_PROGRAM.contains(words.get(start)) ? 2 : 1));
        return "java " + String.join(" ", words.subList(start, end));
    }

    /** Throws if the first word names no program. Windows has other rules for finding one, and is left to them. */
    void checkStartable() throws IOException {
        String name = words.get(0);
        String path = System.getenv("PATH");
        if (File.separatorChar != '/' || path == null) {
            return;
        }
        List<File> files = (name.contains("/")
                        ? Stream.of(new File(name))
                        : Stream.of(path.split(":", -1)).map(folder -> new File(folder.isEmpty() ? "." : folder, name)))
                .filter(File::isFile)
                .toList();
        if (files.stream().anyMatch(File::canExecute)) {
            return;
        }
        String why;
        if (name.startsWith("-") || (name.endsWith(".jar") && !name.contains(" "))) {
            why = "give the whole command, such as -- java -jar app.jar";
        } else if (!files.isEmpty()) {
            why = "it is not executable";
        } else if (name.contains("/") && !name.contains(" ")) {
            why = "there is no such file";
        } else if (name.contains(" ")) {
            why = "there is no such program; do not put the command and its arguments in one pair of quotes";
        } else {
            why = "it is not on the PATH" + (new File(name).isFile() ? "; use ./" + name : "");
        }
        throw new IOException("cannot start '" + name + "': " + why);
    }

    boolean isJava() {
        return new File(words.get(0)).getName().equals("java");
    }

    /** Where the JVM's flags end, or -1 if a script or an argument file hides that. */
    private int program() {
        for (int i = 1; isJava() && i < words.size() && !words.get(i).startsWith("@"); i++) {
            String word = words.get(i);
            if (BEFORE_PROGRAM.contains(word)) {
                // The launcher takes more flags between -jar and its file.
                return i + 1 < words.size() && !words.get(i + 1).startsWith("-") ? i : -1;
            }
            if (word.startsWith("--module=") || !word.startsWith("-")) {
                return i;
            }
            if (BEFORE_VALUE.contains(word)) {
                i++;
            }
        }
        return -1;
    }
}
