package dev.barrierscope.it.paths;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.counting.Source;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jdk.test.whitebox.WhiteBox;

/** One run of {@link Driven}, and what its profile says of the marked lines. */
record Paths(Child child, JsonNode profile) {
    /** Interpreted code calls compiled probes, and each may enqueue its constants once when marking has begun. */
    static final long ENTRY_BARRIERS = 3;

    private static final Source SOURCE = new Source(Driven.class);
    private static final Path BOOT = bootFolder();

    static Paths run(Jvm jvm, String options, String... parts) {
        Child child = jvm.flags(
                        "-Xms512m",
                        "-Xmx512m",
                        "-XX:+UnlockDiagnosticVMOptions",
                        "-XX:+WhiteBoxAPI",
                        "-Xbootclasspath/a:" + BOOT)
                .agent("include=" + Driven.class.getName() + "," + options)
                .start(Driven.class, parts)
                .succeed();
        return new Paths(child, child.profile());
    }

    JsonNode site(String comment, String op) {
        return SOURCE.site(profile, comment, op);
    }

    long count(String comment, String op, String path) {
        JsonNode count = site(comment, op).at("/paths/" + path);
        assertThat(count.isIntegralNumber())
                .as("%s at %s", path, site(comment, op))
                .isTrue();
        return count.asLong();
    }

    /** All of the site's executions but so many took these paths, and so no more than that took another of that barrier. */
    void assertTakes(String comment, String op, long exceptions, String... paths) {
        JsonNode site = site(comment, op);
        String barrier = paths[0].substring(0, paths[0].indexOf('_'));
        long there = 0;
        long elsewhere = 0;
        for (var path : site.get("paths").properties()) {
            if (List.of(paths).contains(path.getKey())) {
                there += path.getValue().asLong();
            } else if (path.getKey().startsWith(barrier)) {
                elsewhere += path.getValue().asLong();
            }
        }
        long count = site.get("count").asLong();
        assertThat(there).as("%s at %s", List.of(paths), site).isBetween(count - exceptions, count);
        assertThat(elsewhere).as("other paths at %s", site).isLessThanOrEqualTo(exceptions);
    }

    long timed(String path) {
        return profile.get("distributions")
                .valueStream()
                .filter(distribution -> distribution.path("label").asText().equals(path))
                .mapToLong(distribution -> distribution.get("count").asLong())
                .sum();
    }

    /** Only this class may be on the boot path, or the program would be there too. */
    private static Path bootFolder() {
        try {
            String name = WhiteBox.class.getName().replace('.', '/') + ".class";
            Path folder = Built.scratch("boot");
            Files.createDirectories(folder.resolve(name).getParent());
            Files.copy(Built.home(Paths.class).resolve(name), folder.resolve(name));
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
