package dev.barrierscope.it.attach;

import static dev.barrierscope.it.attach.Commands.attach;
import static dev.barrierscope.it.attach.Commands.count;
import static dev.barrierscope.it.attach.Commands.detach;
import static dev.barrierscope.it.attach.Commands.pid;
import static dev.barrierscope.it.attach.Commands.service;
import static dev.barrierscope.it.attach.Commands.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AttachIT {
    private static final String JDKS = "dev.barrierscope.it.support.Jdk#ends";
    private static final String METADATA = "[java.lang.String owner, java.lang.Object history] [int amount] key";
    private static final String OWN_CLASSES = "include=dev.barrierscope.it.*";

    @ParameterizedTest
    @MethodSource(JDKS)
    void measuresBetweenAttachAndDetachAndStartsAgainFromZero(Jdk jdk) throws IOException {
        try (Child service = service(Jvm.on(jdk))) {
            assertThat(work(service, 5)).isEqualTo(METADATA);
            String longerThanTheProtocolTakes = "exclude=" + "com.acme.*:".repeat(300);
            Child first = attach(service, "listen=0,out=out," + longerThanTheProtocolTakes)
                    .succeed();
            assertThat(first.stdout()).contains("already on a stack keep their old code");
            URI url = URI.create(first.awaitStdout("http://\\S+?:\\d+/").group());
            assertThat(work(service, 1_000)).isEqualTo(METADATA);
            assertThat(Child.get(url.resolve("metrics"))).contains("barrierscope_accesses_total");

            Child twice = attach(service, "listen=off");
            assertThat(twice.exitCode()).isOne();
            assertThat(twice.stderr()).contains("already running", url.toString(), "detach first");

            assertThat(detach(service).succeed().stdout())
                    .contains(
                            "Service.store",
                            "Wrote the results to " + first.folder().toRealPath());
            assertThat(count(first.profile(), Service.class, "putstatic")).isEqualTo(1_000);
            assertThat(service.folder().resolve("out")).doesNotExist();
            assertThatExceptionOfType(ConnectException.class)
                    .isThrownBy(() -> new Socket(url.getHost(), url.getPort()).close());
            await().atMost(Child.PATIENCE)
                    .until(() -> !jcmd(jdk, service, "Thread.print").contains("\"barrierscope"));
            assertThat(jcmd(jdk, service, "VM.log", "list")).doesNotContain("barrierscope");
            assertThat(new File("/tmp").list()).noneMatch(name -> name.matches("barrierscope-\\d+\\.request"));
            assertThat(work(service, 77)).isEqualTo(METADATA);

            Child second = attach(service, "listen=off,out=out,count=allocations,quiet=true")
                    .succeed();
            assertThat(work(service, 30)).isEqualTo(METADATA);
            detach(service).succeed();
            assertThat(count(second.profile(), Service.class, "new"))
                    .isEqualTo(30 + 1); // And the StringBuilder in metadata().
            assertThat(count(second.profile(), Service.class, "putstatic")).isZero();
            assertThat(work(service, 0)).isEqualTo(METADATA);
        }
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void detachEndsAnAgentFromTheCommandLine(Jdk jdk) {
        try (Child service = service(Jvm.on(jdk).agent("quiet=true"))) {
            work(service, 400);
            assertThat(detach(service).succeed().stdout()).contains("Service.store", "Detached");
            assertThat(count(service.profile(), Service.class, "putstatic")).isEqualTo(400);
            assertThat(work(service, 9)).isEqualTo(METADATA);

            Child again = detach(service);
            assertThat(again.exitCode()).isOne();
            assertThat(again.stderr()).contains("not running");
            service.send("");
            assertThat(service.succeed().stderr()).doesNotContain("[barrierscope]");
            assertThat(count(service.profile(), Service.class, "putstatic")).isEqualTo(400);
        }
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void durationPutsTheOriginalBytecodeBack(Jdk jdk) throws IOException {
        Path log = Built.scratch("redefinitions").resolve("log");
        // The JVM logs the size of each class file that it loads, also for a retransformation.
        try (Child service = service(Jvm.on(jdk).flags("-Xlog:class+load=debug:file=" + log))) {
            Child timed = attach(service, "listen=off,out=out,duration=200ms,control=c," + OWN_CLASSES)
                    .succeed();
            assertThat(timed.stdout()).contains("ends by itself in 0.2s", "report ");
            await().atMost(Child.PATIENCE)
                    .until(() -> Files.exists(timed.folder().resolve("c.stopped")));
            assertThat(timed.profile().at("/classes/rewritten").asInt()).isPositive();
            List<String> lines = Files.readAllLines(log);
            List<Integer> sizes = Stream.iterate(1, i -> i < lines.size(), i -> i + 1)
                    .filter(i -> lines.get(i - 1).contains(" " + Service.class.getName() + " source:"))
                    .map(i -> Integer.valueOf(lines.get(i).replaceAll(".* bytes: (\\d+).*", "$1")))
                    .toList();
            assertThat(sizes).hasSize(3);
            assertThat(sizes.get(1)).isGreaterThan(sizes.get(0));
            assertThat(sizes.get(2)).isEqualTo(sizes.get(0));
        }
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void losesNoClassAndNoThreadOfABusyJvm(Jdk jdk) {
        try (Child busy = Jvm.on(jdk).start(Busy.class)) {
            busy.awaitStdout("ready");
            Child command = attach(busy, "listen=off,out=out,quiet=true").succeed();
            busy.send("");
            long tasks = Long.parseLong(busy.succeed().awaitStdout("ran (\\d+)").group(1));
            JsonNode profile = command.profile();
            assertThat(count(profile, Busy.Task.class, "putstatic")).isEqualTo(tasks);
            assertThat(profile.path("skipped").toString())
                    .contains("Busy$Broken", "refused")
                    .doesNotContain("Circularity");
            assertThat(busy.stderr()).doesNotContain("Error");
        }
    }

    @Test
    void parameterNamesSurviveWhereReflectionCannotListTheMethods() throws IOException {
        Path classes = Built.scratch("classes");
        Path source = Files.writeString(classes.resolve("Partial.java"), """
                public class Partial {
                    static Object last;
                    static class Absent {}
                    private static void optional(Absent absent) {}
                    public static void main(String[] arguments) throws Exception {
                        do {
                            last = Partial.class.getMethod("main", String[].class).getParameters()[0].getName();
                            System.out.println(last);
                        } while (System.in.read() == '\\n');
                    }
                }""");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "--release", "17", "-parameters", source.toString()))
                .isZero();
        Files.delete(classes.resolve("Partial$Absent.class"));
        try (Child partial = Jvm.on(Jdk.oldest()).classPath(classes).start("Partial")) {
            partial.awaitStdout("arguments");
            attach(partial, "listen=off,include=Partial").succeed();
            partial.send("");
            partial.awaitStdout("\\R\\w+\\R");
            assertThat(detach(partial).succeed().stdout()).contains("classes rewritten: 1");
            partial.send("\nend");
            assertThat(partial.succeed().stdout().lines()).containsExactly("arguments", "arguments", "arguments");
        }
    }

    @Test
    void cyclesLeaveMemoryFlat() {
        assertFlat(Jdk.oldest(), 4);
    }

    @Tag("soak")
    @ParameterizedTest
    @MethodSource(JDKS)
    void manyCyclesLeaveMemoryFlat(Jdk jdk) {
        assertFlat(jdk, 30);
    }

    private static void assertFlat(Jdk jdk, int cycles) {
        try (Child service = service(Jvm.on(jdk).collector("serial").flags("-XX:MarkSweepAlwaysCompactCount=1"))) {
            cycle(service, 2);
            long before = liveBytes(jdk, service);
            cycle(service, cycles);
            long growth = liveBytes(jdk, service) - before;
            System.out.println(cycles + " cycles on " + jdk + ": the live heap grows by " + growth + " bytes");
            // Newer JVMs keep some replaced versions of classes, and the lambdas that those had linked.
            assertThat(growth).isLessThan(100_000 + (jdk.version() > 17 ? 8_000L : 2_000L) * cycles);
            assertThat(jcmd(jdk, service, "GC.class_histogram"))
                    .doesNotContain("SiteRegistry", "ProbedSite ", "Measurement");
        }
    }

    private static void cycle(Child service, int times) {
        for (int i = 0; i < times; i++) {
            attach(service, "listen=0,quiet=true").succeed();
            work(service, 100);
            detach(service).succeed();
        }
    }

    private static long liveBytes(Jdk jdk, Child child) {
        return Long.parseLong(jcmd(jdk, child, "GC.class_histogram").replaceAll("(?s).*Total +\\d+ +(\\d+).*", "$1"));
    }

    private static String jcmd(Jdk jdk, Child child, String... words) {
        List<String> command = Stream.concat(Stream.of(jdk.tool("jcmd").toString(), pid(child)), Stream.of(words))
                .toList();
        return Child.start(Built.scratch("jcmd"), command).succeed().stdout();
    }
}
