package dev.barrierscope.it.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OptionsIT {
    private static final String JDKS = "dev.barrierscope.it.support.Jdk#ends";

    /** Makes 100 stores; given an argument, it then waits for a line and makes 7 more, and waits again. */
    public static final class Stores {
        static Object last;

        private Stores() {}

        public static void main(String[] args) throws IOException {
            store(100);
            if (args.length > 0) {
                BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
                in.readLine();
                store(7);
                in.readLine();
            }
        }

        private static void store(int times) {
            for (int i = 0; i < times; i++) {
                last = "";
            }
            System.out.println("stored " + times);
        }
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void aWrongOptionGetsOneLineAndTheApplicationRuns(Jdk jdk) {
        Child child = Jvm.on(jdk).agent("count=lots").start(Stores.class).succeed();
        assertThat(child.stdout()).isEqualToIgnoringNewLines("stored 100");
        assertThat(child.stderr()).hasLineCount(1).contains("count=lots", "allocations, stores", "without the agent");
        assertThat(child.folder().resolve("out")).doesNotExist();
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void aBusyPortGetsOneLineAndTheRestGoesOn(Jdk jdk) throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Child child = agent(jdk, "listen=" + taken.getLocalPort())
                    .start(Stores.class)
                    .succeed();
            assertThat(child.stderr()).hasLineCount(1).contains("cannot listen on 127.0.0.1:" + taken.getLocalPort());
            assertThat(stores(child)).isEqualTo(100);
        }
    }

    @Test
    void anUnwritableFolderGetsOneLineAndLabelsAreServed() {
        try (Child child = agent(Jdk.oldest(), "out=stdout.txt/below,listen=0,quiet=false,label=app:a \"shop\"")
                .start(Stores.class, "wait")) {
            assertThat(Child.get(child.url().resolve("metrics"))
                            .lines()
                            .filter(line -> line.startsWith("barrierscope_")))
                    .isNotEmpty()
                    .allMatch(line -> line.contains("app=\"a \\\"shop\\\"\""));
            child.send("\n");
            assertThat(child.succeed().stderr())
                    .containsOnlyOnce("] cannot write to")
                    .contains("Stores.store");
        }
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void strictKeepsTheApplicationFromStarting(Jdk jdk) {
        for (String fault : new String[] {"colour=red", "out=stdout.txt/below"}) {
            Child child = agent(jdk, fault + ",strict=true").start(Stores.class).finish();
            assertThat(child.exitCode()).isOne();
            assertThat(child.stdout()).isEmpty();
            assertThat(child.stderr()).hasLineCount(2).contains("the application is not started");
        }
        assertThat(agent(jdk, "strict=true").start(Stores.class).succeed().stderr())
                .isEmpty();
    }

    @Test
    void aSecondCopyStandsBack() {
        Child child =
                agent(Jdk.newest(), "").agent("out=second").start(Stores.class).succeed();
        assertThat(child.stderr()).hasLineCount(1).contains("already running", "without this copy");
        assertThat(stores(child)).isEqualTo(100);
        assertThat(child.folder().resolve("second")).doesNotExist();
    }

    @Test
    void delayLeavesOutTheWarmUp() {
        // The delay only has to outlast the first statement of main.
        try (Child child = agent(Jdk.oldest(), "delay=3s,listen=0,quiet=false").start(Stores.class, "wait")) {
            child.awaitStdout("stored 100");
            await().atMost(Child.PATIENCE)
                    .pollInterval(Duration.ofMillis(500))
                    .until(() ->
                            stores(Child.JSON.readTree(Child.get(child.url().resolve("profile.json")))) == 0);
            child.send("\n");
            assertThat(stores(child.succeed())).isEqualTo(7);
        }
    }

    @Test
    void aDelayThatNeverEndsIsReported() {
        Child child = agent(Jdk.newest(), "delay=1h").start(Stores.class).succeed();
        assertThat(child.stderr()).hasLineCount(1).contains("include the warm-up");
        assertThat(stores(child)).isEqualTo(100);
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void aControlFileStartsAndStopsTheWindow(Jdk jdk) throws IOException {
        Path control = Built.scratch("control").resolve("c");
        try (Child child = agent(jdk, "control=" + control).start(Stores.class, "wait")) {
            child.awaitStdout("stored 100");
            Files.writeString(control, "START\r\n");
            await().atMost(Child.PATIENCE).until(() -> Files.exists(control.resolveSibling("c.started")));
            child.send("");
            child.awaitStdout("stored 7");
            Files.writeString(control, "stop\r\n", StandardCharsets.UTF_16); // As PowerShell would.
            await().atMost(Child.PATIENCE).until(() -> Files.exists(control.resolveSibling("c.stopped")));
            assertThat(stores(child)).isEqualTo(7);
        }
    }

    private static Jvm agent(Jdk jdk, String options) {
        return Jvm.on(jdk).agent("quiet=true,include=dev.barrierscope.it.*," + options);
    }

    private static long stores(Child child) {
        return stores(child.profile());
    }

    private static long stores(JsonNode profile) {
        return profile.path("sites").findParents("op").stream()
                .filter(site -> site.path("op").asText().equals("putstatic"))
                .mapToLong(site -> site.path("count").asLong())
                .sum();
    }
}
