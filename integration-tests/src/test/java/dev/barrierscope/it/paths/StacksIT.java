package dev.barrierscope.it.paths;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.util.List;
import org.junit.jupiter.api.Test;

class StacksIT {
    @Test
    void collapsedStacksWeighCallersByTheirRefills() {
        Child child = Jvm.on(Jdk.oldest())
                .flags("-XX:TLABSize=16k", "-XX:-ResizeTLAB")
                .agent("")
                .start(Callers.class)
                .succeed();
        List<String> stacks = child.text("out/tlab_refill.collapsed").lines().toList();
        long refills = child.profile().at("/totals/tlabRefills").asLong();

        assertThat(refills).isGreaterThan(10_000);
        // Only a few hundred stacks are taken, most of them early, so this is what their weights have to make up for.
        assertThat(weight(stacks, "light")).isCloseTo(refills / 4, withinPercentage(50));
        assertThat(weight(stacks, "heavy")).isCloseTo(refills * 3 / 4, withinPercentage(50));
    }

    @Test
    void tracesAddLittleToAThreadThatAllocatesLittle() {
        Child child = Jvm.on(Jdk.oldest())
                .collector("serial")
                .flags("-XX:-ResizeTLAB")
                .agent("")
                .start(NearlyIdle.class)
                .succeed();

        assertThat(child.profile().at("/totals/tlabRefills").asLong()).isGreaterThan(100);
        assertThat(Long.parseLong(child.stdout().strip()))
                .as("a trace each time is 1,400 bytes")
                .isLessThan(300);
    }

    private static long weight(List<String> stacks, String caller) {
        String name = Callers.class.getName();
        return stacks.stream()
                .filter(line -> line.matches(
                        name + ".main:\\d+;" + name + "." + caller + ":\\d+;" + name + ".allocate:\\d+ \\d+"))
                .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }
}
