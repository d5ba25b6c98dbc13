package dev.barrierscope.it.counting;

import static dev.barrierscope.it.counting.Handed.ALONE;
import static dev.barrierscope.it.counting.Handed.TOGETHER;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import dev.barrierscope.it.support.Traps;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiled code takes a probe for one thread's until another comes. */
class HandedCodeIT {
    private static final Source SOURCE = new Source(Handed.class);

    @ParameterizedTest
    @MethodSource("dev.barrierscope.it.support.Jdk#installed")
    void countsStayExactWhenPlatformThreadsComeLate(Jdk jdk) {
        check(jdk, "platform");
    }

    @Test
    void countsStayExactWhenVirtualThreadsComeLate() {
        check(Jdk.atLeast(21), "virtual");
    }

    private static void check(Jdk jdk, String kind) {
        // Parallel has no queues, so each trap is a thread's.
        Child child = Traps.logged(Jvm.on(jdk).collector("parallel"))
                .agent("exclude=java.util.*")
                .start(Handed.class, kind)
                .succeed();
        JsonNode profile = child.profile();

        long joined = ALONE + 2L * TOGETHER;
        assertThat(SOURCE.site(profile, "joined", "putfield").get("count").asLong())
                .isEqualTo(joined);
        assertThat(SOURCE.site(profile, "joined", "newarray").get("bytes").asLong())
                .isEqualTo(24 * joined);
        assertThat(SOURCE.site(profile, "inherited", "getfield").get("count").asLong())
                .isEqualTo(2L * ALONE);
        assertThat(child.stdout()).contains("released");
        assertThat(Traps.sprung(child)).isBetween(1L, 8L);
        assertThat(Traps.blamed(child)).isSubsetOf("Lanes carrierAtFirst");
    }
}
