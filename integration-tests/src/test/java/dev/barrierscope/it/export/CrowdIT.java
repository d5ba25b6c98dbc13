package dev.barrierscope.it.export;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;

/** Fifty copies of this profile are several times the heap, so the JVM ends if the endpoint ever piles them up. */
class CrowdIT {
    private static final int CLIENTS = 50;

    @Test
    void fiftyClientsOfALargeProfileTakeLittleHeapWhetherTheyReadOrStall() throws IOException {
        try (Child app = Jvm.on(Jdk.newest())
                .collector("g1")
                .flags("-Xmx320m", "-XX:+ExitOnOutOfMemoryError")
                .libraries(ClassWriter.class)
                .agent("listen=0")
                .start(ManySites.class)) {
            app.awaitStdout("ready");
            URI profile = app.url().resolve("profile.json");
            String json = Child.get(profile);
            assertThat(Child.JSON.readTree(json).get("sites").size()).isGreaterThan(ManySites.SITES);
            long heapBefore = heap(app, 1);

            HttpClient client = HttpClient.newHttpClient();
            HttpRequest request =
                    HttpRequest.newBuilder(profile).timeout(Child.PATIENCE).build();
            List<CompletableFuture<HttpResponse<Void>>> answers = IntStream.range(0, CLIENTS)
                    .mapToObj(i -> client.sendAsync(request, HttpResponse.BodyHandlers.discarding()))
                    .toList();
            assertThat(answers).allMatch(answer -> answer.join().statusCode() == 200);

            List<Socket> stalled = new ArrayList<>();
            for (int i = 0; i < CLIENTS; i++) {
                Socket socket = new Socket(InetAddress.getLoopbackAddress(), profile.getPort());
                stalled.add(socket);
                socket.getOutputStream().write("GET /profile.json HTTP/1.1\r\n\r\n".getBytes(US_ASCII));
            }
            assertThat(Child.get(app.url().resolve("metrics"))).contains("barrierscope_accesses_total");
            for (Socket socket : stalled) {
                assertThat(socket.getInputStream().read()).isEqualTo('H');
            }
            assertThat(heap(app, 2) - heapBefore).isLessThan(5L * json.length());
            for (Socket socket : stalled) {
                socket.close();
            }
        }
    }

    private static long heap(Child app, int report) {
        app.send("");
        return Long.parseLong(
                app.awaitStdout("heap " + report + ": (\\d+) bytes").group(1));
    }
}
