package dev.barrierscope.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent in a Spring Boot fat jar, and beside other agents that rewrite the same classes. */
class OtherToolsIT {
    private static final Path AGENTS = Inputs.JARS.resolve("agents");
    private static final String MANIFEST = """
            Manifest-Version: 1.0
            Main-Class: org.springframework.boot.loader.launch.JarLauncher
            Start-Class: shop.BootProgram
            """;

    @Test
    void springBootFatJar() throws IOException {
        Child child = Jvm.on(Jdk.oldest())
                .flags("-XX:TieredStopAtLevel=1")
                .agent("")
                .startJar(fatJar())
                .succeed();

        assertThat(child.stdout()).contains("last item 999");
        assertThat(Figures.stores(child.profile(), "shop.BootProgram", "item")).isEqualTo(1_000);
        assertThat(Figures.sitesOf(child.profile(), "org.springframework.boot.SpringApplication"))
                .isNotEmpty();
    }

    @ParameterizedTest(name = "ours first: {0}")
    @ValueSource(booleans = {true, false})
    void besideJacocoMockitoAndOpenTelemetry(boolean oursFirst) {
        beside(Jdk.newest(), "", oursFirst);
    }

    @Tag("soak")
    @ParameterizedTest(name = "ours first: {0}")
    @ValueSource(booleans = {true, false})
    void besideThemWithEveryProbe(boolean oursFirst) {
        beside(Jdk.oldest(), Figures.EVERYTHING, oursFirst);
    }

    private static void beside(Jdk jdk, String options, boolean oursFirst) {
        List<Path> mockito = List.of(
                AGENTS.resolve("mockito-core.jar"),
                AGENTS.resolve("byte-buddy-agent.jar"),
                AGENTS.resolve("objenesis.jar"),
                Inputs.JARS.resolve("bytecode/byte-buddy.jar"));
        Path classes = Inputs.compile(jdk, List.of(Inputs.SOURCES.resolve("programs/MockingProgram.java")), mockito);
        Jvm jvm =
                Jvm.on(jdk).flags("-XX:TieredStopAtLevel=1").classPath(classes).classPath(mockito.toArray(Path[]::new));
        // OpenTelemetry is to contact nobody.
        Stream.of("traces", "metrics", "logs").forEach(signal -> jvm.flags("-Dotel." + signal + ".exporter=none"));
        Stream.of("aws", "azure", "gcp")
                .forEach(cloud -> jvm.flags("-Dotel.resource.providers." + cloud + ".enabled=false"));
        String[] others = {
            "-javaagent:" + AGENTS.resolve("org.jacoco.agent-runtime.jar") + "=includes=MockingProgram*",
            "-javaagent:" + AGENTS.resolve("mockito-core.jar"),
            "-javaagent:" + AGENTS.resolve("opentelemetry-javaagent.jar")
        };
        Child child = (oursFirst
                        ? jvm.agent(options).flags(others)
                        : jvm.flags(others).agent(options))
                .start("MockingProgram")
                .succeed();

        assertThat(child.stdout()).isEqualToIgnoringNewLines("mocked true");
        assertThat(child.stderr()).contains("opentelemetry-javaagent - version").doesNotContain("ERROR", "\tat ");
        assertThat(child.text("jacoco.exec")).contains("MockingProgram$Shelf");
        assertThat(Figures.stores(child.profile(), "MockingProgram$Shelf", "item"))
                .isEqualTo(2_000);
    }

    private static Path fatJar() throws IOException {
        List<Path> libraries = Inputs.filesIn(Inputs.JARS.resolve("boot"));
        Path classes =
                Inputs.compile(Jdk.oldest(), List.of(Inputs.SOURCES.resolve("programs/BootProgram.java")), libraries);
        Path jar = Built.scratch("boot").resolve("shop.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            store(out, "META-INF/MANIFEST.MF", MANIFEST.getBytes(StandardCharsets.UTF_8));
            store(out, "BOOT-INF/classes/", new byte[0]);
            store(out, "BOOT-INF/classes/shop/", new byte[0]);
            storeAll(out, "BOOT-INF/classes/", classes);
            for (Path library : libraries) {
                if (library.endsWith("spring-boot-loader.jar")) {
                    try (FileSystem loader = FileSystems.newFileSystem(library)) {
                        storeAll(out, "org/", loader.getPath("/org"));
                        storeAll(out, "META-INF/services/", loader.getPath("/META-INF/services"));
                    }
                } else {
                    store(out, "BOOT-INF/lib/" + library.getFileName(), Files.readAllBytes(library));
                }
            }
        }
        return jar;
    }

    private static void storeAll(ZipOutputStream out, String prefix, Path folder) throws IOException {
        for (Path file : Inputs.filesIn(folder)) {
            store(out, prefix + folder.relativize(file), Files.readAllBytes(file));
        }
    }

    /** Boot reads nested jars in place, so nothing is compressed. */
    private static void store(ZipOutputStream out, String name, byte[] bytes) throws IOException {
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        ZipEntry entry = new ZipEntry(name);
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(bytes.length);
        entry.setCrc(checksum.getValue());
        out.putNextEntry(entry);
        out.write(bytes);
    }
}
