package dev.barrierscope.cli;

import java.net.URI;
import java.nio.file.Path;

/** The jar that is running, for commands that hand it to another JVM. */
final class OwnJar {
    private OwnJar() {}

    static Path path() {
        return Path.of(URI.create(
                OwnJar.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
