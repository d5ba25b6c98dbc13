package dev.barrierscope.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassReader;

/** What the agent makes of real compilers' output passes the JVM's verifier, and next to nothing is left out. */
class RealBytecodeIT {
    private static final List<Path> JARS = Inputs.filesIn(Inputs.JARS.resolve("bytecode"));

    @Test
    void theJarsOfManyCompilers() {
        jars(Jdk.newest(), "g1", Figures.EVERYTHING);
    }

    @Test
    void theBaseModule() {
        jdk(Jdk.newest(), "java.base", Figures.EVERYTHING);
    }

    static Stream<Arguments> settings() {
        return Jdk.ends().stream()
                .flatMap(jdk -> Stream.of(Arguments.of(jdk, "paths=observed"), Arguments.of(jdk, Figures.EVERYTHING)));
    }

    @Tag("soak")
    @ParameterizedTest
    @MethodSource("settings")
    void theWholeJdk(Jdk jdk, String options) {
        jdk(jdk, ".*", options);
    }

    /** ZGC has other probes than G1. */
    @Tag("soak")
    @ParameterizedTest
    @MethodSource("settings")
    void theJarsWithOtherProbes(Jdk jdk, String options) {
        jars(jdk, jdk.equals(Jdk.oldest()) ? "g1" : "zgc", options);
    }

    private static void jars(Jdk jdk, String collector, String options) {
        assertThat(JARS).hasSizeGreaterThanOrEqualTo(12);
        Jvm jvm = Jvm.on(jdk).collector(collector).classPath(JARS.toArray(Path[]::new));
        verify("jars, " + jdk, jvm, options, JARS.stream().map(Path::toString).toArray(String[]::new));
    }

    private static void jdk(Jdk jdk, String modules, String options) {
        Jvm jvm = Jvm.on(jdk)
                .collector("g1")
                .flags("--add-modules=ALL-SYSTEM", "-XX:+UnlockDiagnosticVMOptions", "-XX:+BytecodeVerificationLocal");
        verify(modules + ", " + jdk, jvm, "include=*," + options, "jrt:" + modules);
    }

    private static void verify(String what, Jvm jvm, String options, String... args) {
        Child child = jvm.flags("-Xmx2g", "-XX:TieredStopAtLevel=1")
                .agent("exclude=org.objectweb.*," + options)
                .libraries(ClassReader.class)
                .start(LinkEverything.class, args)
                .succeed();
        assertThat(child.stdout()).doesNotContain("REFUSED").contains("refuses wrong code true");
        long linked = Figures.printed(child, "linked");
        long methods = Figures.printed(child, "methods");
        JsonNode profile = child.profile();
        long skipped = profile.at("/classes/skippedMethods").asLong();
        System.out.println(
                what + ", " + options + ": " + linked + " classes, " + methods + " methods, " + skipped + " skipped");

        assertThat(linked).isGreaterThan(5_000);
        assertThat(Figures.printed(child, "unlinkable")).isLessThan(linked / 20);
        assertThat(profile.at("/classes/rewritten").asLong()).isGreaterThan(linked / 2);
        assertThat(profile.get("skipped")).allSatisfy(skip -> {
            assertThat(skip.get("reason").asText()).contains("size limit");
            assertThat(skip.get("method").asText()).isNotEqualTo("*");
        });
        assertThat(skipped).as("skipped methods of %d", methods).isLessThan(methods / 1_000);
    }
}
