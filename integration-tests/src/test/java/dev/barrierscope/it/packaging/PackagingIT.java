package dev.barrierscope.it.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The jar, renamed and alone in a folder whose name has a space. */
class PackagingIT {
    private static final Pattern CODE = Pattern.compile("\\.(class|bin|js|css|dll|so)$");
    private static final Pattern OWN = Pattern.compile("^(dev/barrierscope|boot|jdk/test/whitebox)/");
    private static final Pattern LIBRARY_ROW = Pattern.compile("(?m)^\\|[^|]+\\| `(\\S+)` \\|[^|]+\\| (.+) \\|$");

    private static Path jar;

    @BeforeAll
    static void copyTheJar() throws IOException {
        jar = Files.copy(Built.AGENT, Built.scratch("my tools").resolve("gc tool.jar"));
    }

    @ParameterizedTest
    @MethodSource("dev.barrierscope.it.support.Jdk#ends")
    void measuresWithClassDataSharingIntact(Jdk jdk) {
        Child program = Jvm.on(jdk)
                .flags("-Xshare:on", "-javaagent:" + jar + "=listen=off,out=out,quiet=true")
                .start(Waiter.class)
                .succeed();

        assertThat(program.stdout()).isEqualToIgnoringNewLines("ready");
        assertThat(program.stderr()).isEmpty();
        assertThat(program.profile().path("sites").valueStream())
                .filteredOn(site -> site.path("class").asText().equals(Waiter.class.getName()))
                .extracting(site -> site.path("count").asLong())
                .contains(100_000L);
    }

    @Test
    void attachesServesDetachesAndReports() {
        try (Child program = Jvm.on(Jdk.newest()).start(Waiter.class, "wait")) {
            program.awaitStdout("ready");
            String pid = Long.toString(program.process().pid());
            Path out = program.folder().resolve("out");

            assertThat(run("attach", pid, "listen=0,out=" + out)).containsPattern("java -jar '.* .*' detach " + pid);
            URI url = program.url();
            assertThat(Child.get(url.resolve("metrics"))).contains("barrierscope_accesses_total");
            assertThat(Child.get(url)).contains("uPlot");
            assertThat(run("detach", pid)).contains("Detached");
            run("report", out.toString());

            assertThat(out.resolve("report.html")).content().contains("uPlot");
            program.send("");
            program.succeed();
        }
    }

    @Test
    void comparesAndPrintsTheSameTablesAgain() {
        String out = Built.scratch("comparison").resolve("out").toString();
        String java = Jdk.oldest().tool("java").toString();
        String classes = Built.home(Waiter.class).toString();

        String compared = run(
                "compare",
                "--collectors=serial",
                "--heap=64m",
                "--runs=2",
                "--out",
                out,
                "--",
                java,
                "-cp",
                classes,
                Waiter.class.getName());
        String reported = run("report", out);

        assertThat(reported).contains("Costs:", "Serial");
        assertThat(compared.lines())
                .containsSequence(reported.lines()
                        .filter(line -> !line.startsWith("Wrote "))
                        .toList());
    }

    @Test
    void hasHelpAndAVersion() throws IOException {
        assertThat(run("--help")).contains("attach", "detach", "report", "calibrate", "compare");
        try (JarFile file = new JarFile(jar.toFile())) {
            assertThat(run("--version").strip())
                    .isEqualTo("barrierscope "
                            + file.getManifest().getMainAttributes().getValue("Implementation-Version"));
        }
    }

    @Test
    void showsTheApplicationOnlyItsEntryPoints() throws IOException {
        try (JarFile file = new JarFile(jar.toFile())) {
            assertThat(file.stream().map(ZipEntry::getName))
                    .filteredOn(name -> !name.matches("(boot|impl)/.*(?<!\\.class)"))
                    .filteredOn(name -> !name.matches("META-INF/(MANIFEST.MF|LICENSE|licenses/.*)"))
                    .isNotEmpty()
                    .allMatch(name -> name.matches("dev/barrierscope/(launcher|jmh)/[^/]+\\.class"));
        }
    }

    static Stream<Path> jars() {
        return Stream.of(Built.AGENT, Built.BENCHMARKS);
    }

    @ParameterizedTest
    @MethodSource("jars")
    void carriesTheLicenceOfEachLibrary(Path bundle) throws IOException {
        try (FileSystem files = FileSystems.newFileSystem(bundle);
                ZipInputStream entries = new ZipInputStream(Files.newInputStream(bundle))) {
            Path index = files.getPath("META-INF/licenses/README.md");
            List<MatchResult> libraries =
                    LIBRARY_ROW.matcher(Files.readString(index)).results().toList();

            assertThat(namesIn(entries))
                    .filteredOn(name ->
                            CODE.matcher(name).find() && !OWN.matcher(name).find())
                    .isNotEmpty()
                    .filteredOn(name -> libraries.stream().noneMatch(library -> name.startsWith(library.group(1))))
                    .isEmpty();
            assertThat(libraries.stream()
                            .flatMap(library ->
                                    Stream.of(library.group(2).replace("`", "").split(", ", -1))))
                    .allSatisfy(text -> assertThat(
                                    Files.readString(index.resolveSibling(text).normalize()))
                            .containsIgnoringCase("copyright"));
        }
    }

    /** With those in nested jars, and without the private zone's prefix. */
    private static List<String> namesIn(ZipInputStream zip) throws IOException {
        List<String> names = new ArrayList<>();
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            names.add(entry.getName().replaceFirst("^impl/", ""));
            if (entry.getName().endsWith(".jar")) {
                names.addAll(namesIn(new ZipInputStream(zip)));
            }
        }
        return names;
    }

    private static String run(String... args) {
        return Jvm.on(Jdk.oldest())
                .flags("-XX:TieredStopAtLevel=1")
                .startJar(jar, args)
                .succeed()
                .stdout();
    }
}
