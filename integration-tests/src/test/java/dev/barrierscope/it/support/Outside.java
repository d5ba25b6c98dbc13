package dev.barrierscope.it.support;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Programs that the build does not bring. A test that lacks one is skipped, except in CI, where it fails. */
public final class Outside {
    private Outside() {}

    public static Path program(String name) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        require(found.isPresent(), name + " on the PATH");
        return found.orElseThrow();
    }

    public static void require(boolean present, String what) {
        if ("true".equalsIgnoreCase(System.getenv("CI"))) {
            assertTrue(present, "needs " + what);
        }
        assumeTrue(present, "needs " + what);
    }
}
