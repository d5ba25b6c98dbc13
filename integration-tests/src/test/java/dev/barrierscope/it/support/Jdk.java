package dev.barrierscope.it.support;

import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A JDK that child JVMs run on: the one that runs the tests, and those named by {@code -Dtest.jdks}. */
public record Jdk(Path home, int version) {
    private static final List<Jdk> INSTALLED = find();

    /** Every release that is installed, oldest first. */
    public static List<Jdk> installed() {
        return INSTALLED;
    }

    /** The oldest and the newest, which is where most tests run. */
    public static List<Jdk> ends() {
        return Stream.of(oldest(), newest()).distinct().toList();
    }

    public static Jdk oldest() {
        return INSTALLED.get(0);
    }

    public static Jdk newest() {
        return INSTALLED.get(INSTALLED.size() - 1);
    }

    /** The newest JDK, if it is recent enough. */
    public static Jdk atLeast(int version) {
        Outside.require(newest().version() >= version, "JDK " + version + " or later (see -Dtest.jdks)");
        return newest();
    }

    public Path tool(String name) {
        return home.resolve("bin").resolve(name);
    }

    @Override
    public String toString() {
        return "JDK " + version;
    }

    private static List<Jdk> find() {
        TreeMap<Integer, Jdk> byVersion = new TreeMap<>(Comparator.naturalOrder());
        String homes = System.getProperty("java.home") + File.pathSeparator + System.getProperty("test.jdks", "");
        Stream.of(homes.split(File.pathSeparator))
                .filter(home -> !home.isBlank())
                .map(home -> at(Path.of(home)))
                .forEach(jdk -> byVersion.putIfAbsent(jdk.version(), jdk));
        return List.copyOf(byVersion.values());
    }

    private static Jdk at(Path home) {
        Properties release = new Properties();
        try (Reader in = Files.newBufferedReader(home.resolve("release"))) {
            release.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Jdk(
                home, Integer.parseInt(release.getProperty("JAVA_VERSION").replaceAll("\"(\\d+).*", "$1")));
    }
}
