package dev.barrierscope.it.counting;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllocationSizesIT {
    private static final Source SOURCE = new Source(Sized.class);

    @ParameterizedTest(name = "JDK {0}+ {1}")
    @CsvSource({
        "17, -XX:+UseCompressedOops",
        "17, -XX:-UseCompressedOops",
        "17, -XX:ObjectAlignmentInBytes=32",
        "25, -XX:+UseCompactObjectHeaders",
        "25, -XX:+UseZGC"
    })
    void bytesAreThoseThatTheJvmCountsWithoutTheAgent(int version, String layout) {
        Jdk jdk = version == 17 ? Jdk.oldest() : Jdk.atLeast(version);
        List<String> measured = Jvm.on(jdk)
                .flags("-Xshare:off", layout)
                .start(Sized.class)
                .succeed()
                .stdout()
                .lines()
                .toList();
        JsonNode profile = Jvm.on(jdk)
                .flags(layout)
                .agent("count=allocations")
                .start(Sized.class)
                .succeed()
                .profile();

        List<String> counted = SOURCE.sites(profile).stream()
                .filter(site -> SOURCE.comments().containsKey(site.get("line").asInt()))
                .map(site -> SOURCE.comments().get(site.get("line").asInt()) + "="
                        + site.get("bytes").asLong() / 2)
                .toList();
        assertThat(counted).hasSize(SOURCE.comments().size()).containsExactlyInAnyOrderElementsOf(measured);

        JsonNode sizes = profile.get("distributions")
                .valueStream()
                .filter(distribution -> distribution.get("measure").asText().equals("allocation_size_bytes"))
                .findFirst()
                .orElseThrow();
        assertThat(sizes.get("count").asLong())
                .isEqualTo(profile.at("/totals/allocations")
                        .valueStream()
                        .mapToLong(JsonNode::asLong)
                        .sum());
        assertThat(sizes.get("percentiles")
                        .valueStream()
                        .mapToDouble(p -> p.get("value").asDouble())
                        .max()
                        .orElseThrow())
                .isBetween(4_000_000.0, 4_000_000 * 1.13);
    }
}
