package dev.barrierscope.it.counting;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CompilersIT {
    @ParameterizedTest
    @MethodSource("dev.barrierscope.it.support.Jdk#ends")
    void aChainOfAppendsAllocatesNoMoreAndIsCounted(Jdk jdk) {
        Child plain = Jvm.on(jdk).flags("-Xbatch").start(Concatenated.class).succeed();
        Child probed =
                Jvm.on(jdk).flags("-Xbatch").agent("").start(Concatenated.class).succeed();
        Source source = new Source(Concatenated.class);
        JsonNode builder = source.site(probed.profile(), "chain", "new");
        long runs = Concatenated.ROUNDS * Concatenated.EACH;

        assertThat(probed.stdout()).isEqualTo(plain.stdout());
        assertThat(source.site(probed.profile(), "chain", "getfield")
                        .get("count")
                        .asLong())
                .isEqualTo(runs);
        assertThat(builder.get("count").asLong()).isEqualTo(runs);
        assertThat(builder.get("bytes").asLong()).isEqualTo(runs * 24);
        assertThat(builder.has("tlabRefills")).isFalse();
    }

    @ParameterizedTest
    @MethodSource("dev.barrierscope.it.support.Jdk#ends")
    void c2CompilesTheJdkButNotTheRewriter(Jdk jdk) {
        try (Child child =
                Jvm.on(jdk).flags("-XX:+PrintCompilation").agent("listen=off").start(Idle.class)) {
            child.send("");
            assertThat(child.succeed().stdout())
                    .containsPattern(" 3 +dev\\.barrierscope\\.rewrite\\.asm\\.")
                    .containsPattern(" 4 +java\\.")
                    .doesNotContainPattern("(?<!level) 4 +dev\\.barrierscope\\.rewrite\\.");
        }
    }
}
