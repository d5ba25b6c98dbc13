package dev.barrierscope;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final String ROOT = "dev.barrierscope.";
    private static final JavaClasses AGENT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.barrierscope");

    private static final DescribedPredicate<JavaClass> JAVA_BASE = describe(
            "are in java.base", type -> Object.class.getModule().getPackages().contains(type.getPackageName()));

    @Test
    void theDesignListsEveryPackage() throws IOException {
        assertThat(AGENT.stream().map(ArchitectureTest::packageOf).distinct())
                .containsExactlyInAnyOrderElementsOf(documentedOrder());
    }

    @Test
    void packagesUseOnlyThoseAboveThem() throws IOException {
        List<String> order = documentedOrder();

        assertThat(AGENT.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> use.getTargetClass().getPackageName().startsWith(ROOT)))
                .isNotEmpty()
                .filteredOn(use ->
                        order.indexOf(packageOf(use.getTargetClass())) > order.indexOf(packageOf(use.getOriginClass())))
                .isEmpty();
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching(ROOT + "(**)").should().beFreeOfCycles().check(AGENT);
    }

    /** These run outside the private loader, where nothing else can be found. */
    @ParameterizedTest
    @CsvSource({
        "runtime, dev.barrierscope.stub..",
        "launcher, java.lang.instrument",
        "jmh, java.lang.instrument dev.barrierscope.launcher org.openjdk.jmh..",
        "calibration.kernels.., jdk.test.whitebox org.openjdk.jmh.."
    })
    void usesOnlyJavaBaseAnd(String user, String allowed) {
        classes()
                .that()
                .resideInAPackage(ROOT + user)
                .should()
                .onlyDependOnClassesThat(JAVA_BASE
                        .or(resideInAnyPackage(ROOT + user, "org.jspecify.annotations"))
                        .or(resideInAnyPackage(allowed.split(" ", -1))))
                .check(AGENT);
    }

    @ParameterizedTest
    @CsvSource({
        "org.objectweb.asm, rewrite report jmh.hidden",
        "net.bytebuddy, attach",
        "org.HdrHistogram, model collect gc export compare",
        "io.micrometer, export",
        "io.prometheus, export",
        "org.microhttp, export",
        "com.google.gson, agent attach calibration export jmh.hidden model report",
        "picocli, cli",
        "org.apache.commons.math3, calibration compare",
        "org.openjdk.jmh, jmh calibration.kernels..",
        "jdk.test.whitebox, calibration.kernels..",
        "dev.barrierscope.stub, stub.. runtime vm barrier collect gc"
    })
    void libraryIsConfinedTo(String library, String users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        Stream.of(users.split(" ", -1)).map(user -> ROOT + user).toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library + "..")
                .check(AGENT);
    }

    private static List<String> documentedOrder() throws IOException {
        String design = Files.readString(Path.of("../docs/design.md"));
        int start = design.indexOf("## Packages");
        return Pattern.compile("^\\| `([a-z.]+)` \\|", Pattern.MULTILINE)
                .matcher(design.substring(start, design.indexOf("\n## ", start)))
                .results()
                .map(row -> row.group(1))
                .toList();
    }

    /** The stubs count as one package, and JMH's generated code as part of the kernels. */
    private static String packageOf(JavaClass type) {
        String name = type.getPackageName().substring(ROOT.length());
        return name.startsWith("stub.") ? "stub" : name.replace(".jmh_generated", "");
    }
}
