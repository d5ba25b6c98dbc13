package dev.barrierscope.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;

/** Classes that come and go are all counted, and leave nothing behind that grows. */
class ManyClassesIT {
    private static final int EACH = 100;

    @ParameterizedTest(name = "new names each round: {0}")
    @ValueSource(booleans = {false, true})
    void fourThousandClasses(boolean newNames) {
        loadAndDrop(Jdk.oldest(), 5, 40, newNames, newNames ? "-Xmx64m" : "-Xmx256m");
    }

    @Tag("soak")
    @ParameterizedTest(name = "new names each round: {0}")
    @ValueSource(booleans = {false, true})
    void aHundredThousandClasses(boolean newNames) {
        Jdk.ends().forEach(jdk -> loadAndDrop(jdk, 4, 1_000, newNames, "-Xmx1g"));
    }

    private static void loadAndDrop(Jdk jdk, int rounds, int loaders, boolean newNames, String heapLimit) {
        try (Child child = Jvm.on(jdk)
                .collector("serial")
                .flags(heapLimit, "-XX:MarkSweepDeadRatio=0", Figures.withoutFiles("include=gen.*"))
                .libraries(ClassReader.class)
                .start(ManyClasses.class, "" + rounds, "" + loaders, "" + EACH, "" + newNames)) {
            List<Long> heap = new ArrayList<>();
            for (int round = 0; round < rounds; round++) {
                assertThat(Figures.printed(child, "held after " + round))
                        .as("loaders not collected")
                        .isZero();
                String scrape = Figures.scrape(child);
                long classes = (round + 1L) * loaders * EACH;
                assertThat(Figures.metric(scrape, "barrierscope_accesses_total", "\"putstatic\"", "\"reference\""))
                        .isEqualTo(classes);
                assertThat(Figures.metric(scrape, "barrierscope_allocations_total", "\"newarray\""))
                        .isEqualTo(classes);
                child.send("");
                heap.add(Figures.printed(child, "heap after " + round));
            }
            System.out.println(loaders * EACH + " classes, new names " + newNames + ": live heap " + heap);
            assertThat(heap.get(rounds - 1) - heap.get(1))
                    .as("growth of the live heap: %s", heap)
                    .isLessThan((rounds - 2L) * loaders * EACH * 32);
            if (newNames) {
                Figures.assertPassed(child, "unloaded_sites");
            }
            child.send("");
            child.succeed();
        }
    }
}
