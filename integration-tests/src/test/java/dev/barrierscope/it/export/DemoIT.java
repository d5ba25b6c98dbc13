package dev.barrierscope.it.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.net.URI;
import org.junit.jupiter.api.Test;

class DemoIT {
    @Test
    void theChecksumDependsOnlyOnTheAmountOfWork() {
        String plain = checksum(Jvm.on(Jdk.oldest()), "20000", "1");

        assertThat(checksum(Jvm.on(Jdk.newest()).agent(""), "20000", "7")).isEqualTo(plain);
        assertThat(checksum(Jvm.on(Jdk.oldest()), "20001", "1")).isNotEqualTo(plain);
    }

    @Test
    void servesItsOwnLoadGenerator() {
        try (Child server = Jvm.on(Jdk.oldest()).startJar(Built.DEMO, "--port", "0")) {
            String url = server.awaitStdout("http://\\S+:\\d+/").group();
            assertThat(Child.get(URI.create(url + "ready"))).contains("ready");

            Child load = Jvm.on(Jdk.oldest()).startJar(Built.DEMO, "--load", url, "--requests", "100");
            assertThat(load.succeed().stdout()).matches("throughput: \\d+ requests/s\\Rp99: [\\d.]+ ms\\R");
        }
    }

    @Test
    void showsItsUsageWhenAsked() {
        assertThat(Jvm.on(Jdk.oldest()).startJar(Built.DEMO, "--help").succeed().stdout())
                .startsWith("usage: ");
    }

    private static String checksum(Jvm jvm, String requests, String threads) {
        return jvm.startJar(Built.DEMO, "--requests", requests, "--threads", threads)
                .succeed()
                .awaitStdout("checksum: \\w+")
                .group();
    }
}
