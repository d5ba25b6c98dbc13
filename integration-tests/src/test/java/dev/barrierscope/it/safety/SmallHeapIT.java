package dev.barrierscope.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.net.HttpURLConnection;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;

/** Where the first OutOfMemoryError ends the JVM, the agent must not be the one to cause it. */
class SmallHeapIT {
    @ParameterizedTest
    @ValueSource(strings = {"-Xmx8m", "-Xmx16m"})
    void aTinyHeap(String limit) {
        Child child = jvm(limit).agent("listen=0").start(ManyThreads.class, "live", "2");
        child.send("");

        assertThat(child.succeed().stdout()).isEqualToIgnoringNewLines("done");
        assertThat(child.stderr()).as("either figures, or the reason why not").containsPattern("counted: |heap");
    }

    @Test
    void aNearlyFullHeapIsScrapedAndEnds() throws Exception {
        try (Child child =
                jvm("-Xmx64m").agent("listen=0").libraries(ClassReader.class).start(FullHeap.class, "5000", "2048")) {
            child.awaitStdout("full");
            for (String path : List.of("metrics", "profile.json")) {
                // The agent may refuse for lack of room, but has to answer.
                HttpURLConnection request =
                        (HttpURLConnection) child.url().resolve(path).toURL().openConnection();
                request.setRequestProperty("Accept-Encoding", "gzip");
                assertThat(request.getResponseCode()).as("%s", child).isIn(200, 503);
                request.disconnect();
            }
            child.send("");
            assertThat(child.succeed().stdout()).isEqualToIgnoringNewLines("fullsurvived");
        }
    }

    private static Jvm jvm(String heapLimit) {
        return Jvm.on(Jdk.newest()).collector("serial").flags(heapLimit, "-XX:+ExitOnOutOfMemoryError");
    }
}
