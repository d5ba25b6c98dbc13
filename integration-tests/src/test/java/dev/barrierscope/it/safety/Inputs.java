package dev.barrierscope.it.safety;

import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The programs that are kept as source, and the jars that the build has fetched. */
final class Inputs {
    static final Path SOURCES = Built.ROOT.resolve("integration-tests/src/test/resources/dev/barrierscope/it/safety");
    static final Path JARS = Built.ROOT.resolve("integration-tests/target/jars");

    private Inputs() {}

    static List<Path> filesIn(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the folder of the classes. */
    static Path compile(Jdk jdk, List<Path> sources, List<Path> classPath) {
        Path classes = Built.scratch("classes");
        List<String> command = new ArrayList<>(List.of(
                jdk.tool("javac").toString(), "-J-XX:TieredStopAtLevel=1", "-proc:none", "-d", classes.toString()));
        command.add("--class-path="
                + String.join(
                        File.pathSeparator,
                        classPath.stream().map(Path::toString).toList()));
        sources.forEach(source -> command.add(source.toString()));
        Child.start(Built.scratch("javac"), command).succeed();
        return classes;
    }
}
