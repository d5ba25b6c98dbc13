package dev.barrierscope.it.options;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/** The agent's port and folder make the JDK read its network settings, which a program may set only in {@code main}. */
class SettingsInMainIT {
    public static final class PrefersIpv4 {
        public static void main(String[] args) throws IOException {
            System.setProperty("java.net.preferIPv4Stack", "true");
            try {
                ServerSocketChannel.open(StandardProtocolFamily.INET6).close();
                System.out.println("has IPv6");
            } catch (UnsupportedOperationException asAsked) {
                System.out.println("only IPv4");
            }
            System.in.read();
        }
    }

    public static final class Delegates {
        public static void main(String[] args) throws IOException {
            PrefersIpv4.main(args);
        }
    }

    @Test
    void theOutputsWaitForTheMainClassOfAJar() {
        Path jar = Built.scratch("jar").resolve("an app.jar");
        String file = PrefersIpv4.class.getName().replace('.', '/') + ".class";
        String[] arguments = {
            "-cfe",
            jar.toString(),
            PrefersIpv4.class.getName(),
            "-C",
            Built.home(PrefersIpv4.class).toString(),
            file
        };
        assertThat(ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, arguments))
                .isZero();

        try (Child child = Jvm.on(Jdk.oldest()).agent("listen=0").startJar(jar, "an argument")) {
            assertThat(Child.get(child.url().resolve("metrics"))).contains("barrierscope_accesses_total");
            child.send("");
            assertThat(child.succeed().stdout()).isEqualToIgnoringNewLines("only IPv4");
            assertThat(child.stderr()).doesNotContain("preferIPv4Stack");
            assertThat(child.profile().get("sites")).isNotEmpty();
        }
    }

    @Test
    void aSettingThatComesTooLateIsReported() {
        Child child = Jvm.on(Jdk.newest()).agent("listen=0,count=none").start(Delegates.class);
        child.send("");
        assertThat(child.succeed().stderr()).containsOnlyOnce("-Djava.net.preferIPv4Stack=");
    }
}
