package dev.barrierscope.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Whatever keeps the agent from doing as asked costs a line on stderr, and never the application. */
class AgentTroubleIT {
    @Test
    void aWrongOption() {
        assertThat(run(jvm().agent("count=plenty")).stderr().lines())
                .singleElement()
                .asString()
                .contains("plenty");
    }

    @Test
    void anIncludeThatMatchesNothing() {
        assertThat(run(jvm().flags("-javaagent:" + Built.AGENT + "=listen=off,quiet=true,include=com.misspelt"))
                        .stderr()
                        .lines())
                .singleElement()
                .asString()
                .contains("nothing was counted", "include");
    }

    @Test
    void samplingWithNothingToSample() {
        assertThat(run(jvm().agent("quiet=true,paths=sampled,count=allocations"))
                        .stderr()
                        .lines())
                .singleElement()
                .asString()
                .contains("paths=sampled has no effect");
    }

    @Test
    void aBusyPortAndAFolderThatCannotBeMade() throws IOException {
        Path file = Files.createFile(Built.scratch("trouble").resolve("a-file"));
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Child child = run(jvm().agent("listen=" + taken.getLocalPort() + ",out=" + file.resolve("below")));
            assertThat(child.stderr()).contains("" + taken.getLocalPort(), "a-file", "counted: ");
        }
    }

    @Test
    void aSecondCopyUnderAnotherName() throws IOException {
        Path copy = Files.copy(Built.AGENT, Built.scratch("trouble").resolve("an agent+1.jar"));
        Child child =
                run(jvm().flags("-javaagent:" + copy + "=listen=off,out=out").agent(""));

        assertThat(child.stderr()).containsOnlyOnce("already running");
        assertThat(Figures.stores(child.profile(), ManyThreads.class.getName(), "item"))
                .isEqualTo(2 * ManyThreads.STORES);
    }

    private static Jvm jvm() {
        return Jvm.on(Jdk.newest());
    }

    private static Child run(Jvm jvm) {
        Child child = jvm.start(ManyThreads.class, "live", "2");
        child.send("");
        assertThat(child.succeed().stdout()).isEqualToIgnoringNewLines("done");
        assertThat(child.stderr()).doesNotContain("\tat ");
        return child;
    }
}
