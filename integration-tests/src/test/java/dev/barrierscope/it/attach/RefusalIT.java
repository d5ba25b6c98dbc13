package dev.barrierscope.it.attach;

import static dev.barrierscope.it.attach.Commands.attach;
import static dev.barrierscope.it.attach.Commands.detach;
import static dev.barrierscope.it.attach.Commands.pid;
import static dev.barrierscope.it.attach.Commands.service;
import static dev.barrierscope.it.attach.Commands.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import dev.barrierscope.it.support.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@EnabledOnOs(OS.LINUX)
class RefusalIT {
    @Test
    void aProcessThatIsNoJvmIsLeftAlive() {
        Child cat =
                Child.start(Built.scratch("cat"), List.of(Outside.program("cat").toString()));
        try (cat) {
            assertRefused(attach(cat, "listen=off"), "(cat) is not a running HotSpot JVM", "jcmd -l");
            cat.send("alive");
            cat.awaitStdout("alive");
        }
        assertRefused(detach(cat), "there is no process " + pid(cat), "jcmd -l");
    }

    @ParameterizedTest
    @MethodSource("dev.barrierscope.it.support.Jdk#ends")
    void aJvmThatForbidsAttachIsUndisturbed(Jdk jdk) {
        for (String flag : List.of("-XX:+DisableAttachMechanism", "-XX:-EnableDynamicAgentLoading")) {
            try (Child service = service(Jvm.on(jdk).flags(flag, "-XX:-UsePerfData"))) {
                assertRefused(attach(service, "listen=off"), flag, "-javaagent");
                work(service, 1);
                assertThat(service.stdout()).hasLineCount(2);
            }
        }
    }

    @Test
    void aWrongOptionOrAStrictFailureStartsNothing() {
        try (Child service = service(Jvm.on(Jdk.newest()))) {
            Child wrong = attach(service, "count=lots");
            assertThat(wrong.exitCode()).isEqualTo(2);
            assertThat(wrong.stderr()).contains("wrong option count=lots");

            String unwritable = "count=none,listen=off,out=stdout.txt/below";
            assertRefused(attach(service, unwritable + ",strict=true"), "cannot write to", "nothing is measured");
            assertThat(attach(service, unwritable).succeed().stderr()).contains("cannot write to");
        }
    }

    @Test
    void onlyRootAttachesToAnotherUsersJvm(@TempDir Path open) throws IOException {
        assumeTrue("root".equals(System.getProperty("user.name")), "needs root, to start processes as other users");
        Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rwxr-xr-x"));
        String jar = Files.copy(Built.AGENT, open.resolve("agent.jar")).toString();
        Path source = Files.writeString(open.resolve("Waits.java"), """
                class Waits {
                    public static void main(String[] args) throws Exception {
                        System.out.println("ready");
                        System.in.read();
                    }
                }""");
        try (Child theirs = javaAs(61_001, open, "-XX:TieredStopAtLevel=1", source.toString())) {
            theirs.awaitStdout("ready");
            assertRefused(
                    javaAs(61_002, open, "-jar", jar, "attach", pid(theirs), "listen=off")
                            .finish(),
                    "another user",
                    "sudo -u '#61001'");
            assertThat(javaAs(0, open, "-jar", jar, "attach", pid(theirs), "listen=off,count=none")
                            .succeed()
                            .stdout())
                    .contains("Attached");
        }
    }

    private static Child javaAs(int user, Path directory, String... args) {
        Stream<String> java = Stream.of(
                Outside.program("setpriv").toString(),
                "--reuid=" + user,
                "--regid=" + user,
                "--clear-groups",
                "env",
                "-C",
                directory.toString(),
                Jdk.oldest().tool("java").toString(),
                "-XX:-UsePerfData");
        return Child.start(
                Built.scratch("user"), Stream.concat(java, Stream.of(args)).toList());
    }

    private static void assertRefused(Child command, String cause, String cure) {
        assertThat(command.stderr()).contains(cause, cure).doesNotContain("\tat ");
        assertThat(command.exitCode()).isOne();
        assertThat(command.stdout()).isEmpty();
    }
}
