package dev.barrierscope.it.counting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CompilersIT {
    @ParameterizedTest
    @MethodSource("dev.barrierscope.it.support.Jdk#ends")
    void c2CompilesTheJdkButNotTheRewriter(Jdk jdk) {
        try (Child child =
                Jvm.on(jdk).flags("-XX:+PrintCompilation").agent("listen=off").start(Idle.class)) {
            child.send("");
            assertThat(child.succeed().stdout())
                    .containsPattern(" 3 +dev\\.barrierscope\\.rewrite\\.asm\\.")
                    .containsPattern(" 4 +java\\.")
                    .doesNotContainPattern(" 4 +dev\\.barrierscope\\.rewrite\\.");
        }
    }
}
