package dev.barrierscope.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.model.Snapshot;
import dev.barrierscope.model.SnapshotSource;
import dev.barrierscope.options.Listen;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HttpEndpointTest implements SnapshotSource {
    private static final String OK = "HTTP/1.1 200 OK\r\n";

    private final AtomicInteger liveCalls = new AtomicInteger();
    private final List<Socket> sockets = new ArrayList<>();
    private volatile Snapshot snapshot = Snapshots.of("gc: {pauses: 3}");
    private HttpEndpoint endpoint;

    @Override
    public Snapshot live() {
        liveCalls.incrementAndGet();
        return snapshot;
    }

    @Override
    public Snapshot whole() {
        return snapshot;
    }

    @BeforeEach
    void open() throws IOException {
        endpoint = HttpEndpoint.open(new Listen("127.0.0.1", 0, true), this, Duration.ofMinutes(10));
    }

    @AfterEach
    void close() throws IOException {
        endpoint.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @Test
    void aScrapeTakesOneSnapshotAndGetsTheFormatThatItAsksFor() throws IOException {
        assertThat(get("/metrics?x=1")).contains("text/plain; version=0.0.4", "gc_pauses_total{collector=\"g1\"} 3.0");
        assertThat(liveCalls).hasValue(1);
        assertThat(get("/metrics", "accept: Application/OpenMetrics-Text;version=1.0.0,text/plain;q=0.5"))
                .contains("Content-Type: application/openmetrics-text")
                .endsWith("# EOF\n");
        assertThat(get("/metrics", "Accept: application/vnd.google.protobuf;proto=io.prometheus.client.MetricFamily"))
                .contains("Content-Type: text/plain");
    }

    @Test
    void compressesOnlyWhenAsked() throws IOException {
        String json = JsonFiles.GSON.toJson(snapshot.profile());
        String packed = get("/profile.json", "Accept-Encoding: br, gzip");

        assertThat(packed).contains("Content-Encoding: gzip");
        assertThat(new GZIPInputStream(new ByteArrayInputStream(body(packed).getBytes(ISO_8859_1))))
                .hasContent(json);
        assertThat(body(get("/profile.json", "Accept-Encoding: gzip; q=0"))).isEqualTo(json);
    }

    @Test
    void isReadOnly() throws IOException {
        int length = body(get("/")).length();

        assertThat(ask("HEAD / HTTP/1.1\r\n\r\n"))
                .contains("Content-Length: " + length + "\r\n")
                .endsWith("\r\n\r\n");
        assertThat(ask("POST /metrics HTTP/1.1\r\n\r\n"))
                .startsWith("HTTP/1.1 405")
                .contains("Allow: GET, HEAD");
        assertThat(get("/../build.properties")).startsWith("HTTP/1.1 404");
    }

    @ParameterizedTest
    @CsvSource({
        "LocalHost:80, 200",
        "127.0.0.1:1, 200",
        "[::1]:1, 200",
        "host.docker.internal:1, 200",
        "app.localhost., 200",
        "rebound.example:1, 403",
        "127.0.0.1.example, 403",
        "localhost.example, 403"
    })
    void onLoopbackRefusesPublicNames(String host, int status) throws IOException {
        assertThat(get("/profile.json", "Host: " + host)).startsWith("HTTP/1.1 " + status);
    }

    @Test
    void aFailedSnapshotFailsOnlyItsOwnRequest() throws IOException {
        Snapshot good = snapshot;
        snapshot = null;
        assertThat(get("/metrics")).startsWith("HTTP/1.1 500");
        snapshot = good;
        assertThat(get("/metrics")).startsWith(OK);
    }

    @Test
    void outlivesRubbishOversizedRequestsAndHangUps() throws IOException {
        assertThat(ask("\u0016\u0003 \0 \r\nÿ\r\n\r\n")).isEmpty();
        assertThat(ask("GET / HTTP/1.1\r\nContent-Length: -5\r\n\r\n")).isEmpty();
        assertThat(ask("GET /" + "a".repeat(40_000))).isEmpty();
        assertThat(ask("GET /x HTTP/1.1\r\n\r\nGET / HTTP/1.1\r\nrubbish\r\n\r\n"))
                .startsWith("HTTP/1.1 404");
        send("GET /profile.json HTTP/1.1\r\n\r\n").close();
        send("GET /met");

        assertThat(get("/metrics")).startsWith(OK);
    }

    @Test
    void hangsUpOnConnectionsPastTheLimit() throws IOException {
        for (int i = 0; i < Connections.MOST; i++) {
            send("");
        }
        assertThat(get("/metrics")).isEmpty();

        for (Socket socket : sockets) {
            socket.close();
        }
        assertThat(eventually("/metrics")).contains("gc_pauses_total");
    }

    @Test
    void dropsAClientThatStopsReadingAndServesOnAtTheSamePort() throws IOException {
        endpoint.close();
        endpoint = HttpEndpoint.open(new Listen("127.0.0.1", 0, true), this, Duration.ofSeconds(1));
        // Far more than the kernel's buffers take.
        snapshot = Snapshots.of("notes: ['" + "x".repeat(20_000_000) + "']");
        Socket stalled = send("GET /profile.json HTTP/1.1\r\n\r\n");
        assertThat(stalled.getInputStream().read()).isEqualTo('H');

        snapshot = Snapshots.of("");
        assertThat(eventually("/profile.json")).endsWith("}");
        assertThat(read(stalled).length()).isLessThan(20_000_000);
    }

    @Test
    void aBusyPortIsRefusedIfChosenAndOtherwiseReplaced() throws IOException {
        int busy = port();
        assertThatIOException()
                .isThrownBy(() -> HttpEndpoint.open(new Listen("127.0.0.1", busy, true), this))
                .withMessageStartingWith("cannot listen on 127.0.0.1:" + busy + " (");

        HttpEndpoint other = HttpEndpoint.open(new Listen("127.0.0.1", busy, false), this);
        other.close();
        assertThat(other.url()).matches("http://127\\.0\\.0\\.1:\\d+/").isNotEqualTo(endpoint.url());
    }

    @Test
    void closingReleasesThePortAndTheThreads() throws IOException, InterruptedException {
        get("/metrics");
        send("GET /unfinished");
        List<Thread> threads = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("barrierscope-http"))
                .toList();
        assertThat(threads).hasSizeGreaterThanOrEqualTo(3);

        endpoint.close();
        endpoint = HttpEndpoint.open(new Listen("127.0.0.1", port(), true), this);

        assertThat(get("/metrics")).startsWith(OK);
        for (Thread thread : threads) {
            thread.join();
        }
    }

    private String eventually(String path) throws IOException {
        while (true) {
            try {
                String answer = get(path);
                if (answer.startsWith(OK)) {
                    return answer;
                }
            } catch (SocketException reopening) {
                Thread.onSpinWait();
            }
        }
    }

    private String get(String path, String... headers) throws IOException {
        return ask("GET " + path + " HTTP/1.1\r\n" + String.join("\r\n", headers)
                + "\r\n".repeat(headers.length == 0 ? 1 : 2));
    }

    private String ask(String request) throws IOException {
        try (Socket socket = send(request)) {
            return read(socket);
        }
    }

    private Socket send(String request) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port());
        sockets.add(socket);
        try {
            socket.getOutputStream().write(request.getBytes(ISO_8859_1));
        } catch (SocketException hungUp) {
            // The reader sees that too.
        }
        return socket;
    }

    private int port() {
        return URI.create(endpoint.url()).getPort();
    }

    private static String read(Socket socket) throws IOException {
        try {
            return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
        } catch (SocketException hungUp) {
            return "";
        }
    }

    private static String body(String answer) {
        assertThat(answer).startsWith(OK);
        return answer.substring(answer.indexOf("\r\n\r\n") + 4);
    }
}
