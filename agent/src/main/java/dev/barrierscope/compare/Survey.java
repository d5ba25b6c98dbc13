package dev.barrierscope.compare;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the first run, of the user's command as it is, has shown.
 *
 * @param flags the user's own, whether from the command line, an argument file, a script or the environment
 */
record Survey(Trial run, JvmFlags flags) {
    /** Makes each JVM write down its arguments. {@code -Xlog:arguments} prints nothing on JDK 17. */
    static List<String> askForFlags(Path folder) {
        return List.of(
                "-XX:+UnlockDiagnosticVMOptions", "-XX:+LogVMOutput", "-XX:LogFile=" + folder.resolve("vm-%p.xml"));
    }

    static JvmFlags readFlags(Path folder) throws IOException {
        List<String> words = new ArrayList<>();
        try (DirectoryStream<Path> logs = Files.newDirectoryStream(folder, "vm-*.xml")) {
            for (Path log : logs) {
                try (Stream<String> lines = Files.lines(log, StandardCharsets.ISO_8859_1)) {
                    lines.dropWhile(line -> !line.equals("<vm_arguments>"))
                            .takeWhile(line -> !line.equals("<command>") && !line.equals("<launcher>"))
                            .flatMap(line -> Stream.of(line.split(" ")))
                            .forEach(words::add);
                }
            }
        }
        return JvmFlags.relevant(words.stream());
    }
}
