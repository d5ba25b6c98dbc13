package dev.barrierscope.it.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The figures leave a JVM that has a security manager, and the application's code stays in its sandbox. */
class SecurityManagerIT {
    @BeforeEach
    void needsAJdkThatHasOne() {
        assumeTrue(Jdk.oldest().version() < 24);
    }

    @Test
    void aManagerThatDeniesEverybody() throws IOException {
        try (Child child = Jvm.on(Jdk.oldest())
                .flags("-Djava.security.manager=allow")
                .agent("listen=0,control=c")
                .start(Sandboxed.class)) {
            child.send("");
            child.awaitStderr("the agent's own threads go unchecked");
            assertThat(Figures.scrape(child)).contains("Sandboxed.main");
            child.send("");
            child.awaitStdout("tried");
            Files.writeString(child.folder().resolve("c"), "stop");
            await().atMost(Child.PATIENCE)
                    .until(() -> Files.exists(child.folder().resolve("c.stopped")));
            child.send("");

            assertThat(child.succeed().stdout().lines())
                    .containsExactly("ready", "installed", "denied", "denied", "tried", "denied");
            assertThat(Figures.stores(child.profile(), Sandboxed.class.getName(), "item"))
                    .isEqualTo(Sandboxed.STORES);
        }
    }

    @Test
    void aManagerFromTheCommandLineWithAGrantForTheJar() throws IOException {
        Path policy = Files.writeString(
                Built.scratch("policy").resolve("agent.policy"),
                "grant codeBase \"" + Built.AGENT.toUri() + "\" { permission java.security.AllPermission; };");
        Child child = Jvm.on(Jdk.oldest())
                .flags("-Djava.security.manager", "-Djava.security.policy=" + policy)
                .agent(Figures.EVERYTHING)
                .start(ManyThreads.class, "live", "2");
        child.send("");

        assertThat(Figures.stores(child.succeed().profile(), ManyThreads.class.getName(), "item"))
                .isEqualTo(2 * ManyThreads.STORES);
        assertThat(child.stderr()).doesNotContain("unchecked", "denied");
    }
}
