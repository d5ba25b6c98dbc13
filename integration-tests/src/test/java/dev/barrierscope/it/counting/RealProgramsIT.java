package dev.barrierscope.it.counting;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.IOException;
import org.h2.Driver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RealProgramsIT {
    @ParameterizedTest
    @MethodSource("dev.barrierscope.it.support.Jdk#ends")
    void h2AndJacksonGiveTheSameResults(Jdk jdk) {
        Child plain = withLibraries(jdk).start(Libraries.class).succeed();
        Child probed = withLibraries(jdk).agent("").start(Libraries.class).succeed();

        assertThat(probed.stdout()).isNotBlank().isEqualTo(plain.stdout());
        assertThat(probed.profile()
                        .get("sites")
                        .valueStream()
                        .map(site -> site.get("class").asText() + " "
                                + site.get("op").asText()))
                .anyMatch(site -> site.startsWith("org.h2."))
                .anyMatch(site -> site.startsWith("com.fasterxml."))
                .contains("java.util.concurrent.ConcurrentHashMap handleload", "java.util.HashMap arraystore");
        assertThat(probed.stderr().lines()).hasSizeBetween(5, 26); // The start line and the summary.
    }

    @Test
    void servingScrapesIsNotCounted() throws IOException {
        try (Child idle =
                Jvm.on(Jdk.newest()).agent("listen=0,count=all,include=*").start(Idle.class)) {
            idle.awaitStdout("waiting");
            JsonNode before = totals(idle);
            for (int i = 0; i < 5; i++) {
                Child.get(idle.url().resolve("metrics"));
            }
            JsonNode after = totals(idle);
            // The JDK's own threads, such as its cleaner, may do a little meanwhile; one scrape would add millions.
            assertThat(accesses(after) - accesses(before)).isBetween(0L, 20_000L);
            assertThat(accesses(before)).isPositive();
        }
    }

    @Test
    void rewritingIsNotCounted() {
        // Both runs count java.util, but only the second rewrites the libraries, which takes far more than it is
        // counted here.
        long without = javaUtil(withLibraries(Jdk.oldest()).agent("include=java.util.ArrayList"));
        long with = javaUtil(withLibraries(Jdk.oldest()).agent("include=java.util.ArrayList:org.h2.*:com.fasterxml.*"));
        assertThat((double) with / without).isBetween(0.99, 1.01);
    }

    private static long javaUtil(Jvm jvm) {
        return jvm.start(Libraries.class)
                .succeed()
                .profile()
                .get("sites")
                .valueStream()
                .filter(site -> site.get("class").asText().startsWith("java.util."))
                .mapToLong(site -> site.get("count").asLong())
                .sum();
    }

    private static JsonNode totals(Child child) throws IOException {
        return Child.JSON
                .readTree(Child.get(child.url().resolve("profile.json")))
                .get("totals");
    }

    private static long accesses(JsonNode totals) {
        return totals.get("accesses")
                .valueStream()
                .mapToLong(access -> access.get("count").asLong())
                .sum();
    }

    private static Jvm withLibraries(Jdk jdk) {
        return Jvm.on(jdk).libraries(Driver.class, ObjectMapper.class, JsonParser.class, JsonProperty.class);
    }
}
