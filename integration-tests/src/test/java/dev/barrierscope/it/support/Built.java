package dev.barrierscope.it.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What the build has left in the checkout. */
public final class Built {
    public static final Path ROOT = Path.of(System.getProperty("project.root")).normalize();
    public static final Path AGENT = ROOT.resolve("agent/target/barrierscope.jar");
    public static final Path DEMO = ROOT.resolve("demo-app/target/demo-app.jar");
    public static final Path BENCHMARKS = ROOT.resolve("demo-app/target/benchmarks.jar");

    private Built() {}

    /** The jar or folder that a class came from. */
    public static Path home(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A new folder under target/, where it can be looked at after a failure. */
    public static Path scratch(String name) {
        try {
            return Files.createTempDirectory(
                    Files.createDirectories(ROOT.resolve("integration-tests/target/runs")), name + "-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
