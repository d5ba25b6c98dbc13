package dev.barrierscope.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.model.Snapshot;
import dev.barrierscope.model.SnapshotSource;
import dev.barrierscope.model.TextBuffer;
import dev.barrierscope.report.Page;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.microhttp.Header;
import org.microhttp.Request;
import org.microhttp.Response;

/** What each request is answered with. Only the responder's thread uses it. */
final class Resources {
    private static final String PROFILE = "/profile.json";
    private static final String TEXT = "text/plain; charset=utf-8";

    /** All of a request that its answer depends on. */
    record Wish(String method, String path, boolean hostAllowed, boolean openMetrics, boolean gzip) {}

    private final SnapshotSource source;
    private final String ownHost;
    private final boolean loopback;
    private @Nullable Meters meters;

    Resources(SnapshotSource source, String ownHost, boolean loopback) {
        this.source = source;
        this.ownHost = ownHost;
        this.loopback = loopback;
    }

    static boolean isProfile(Request request) {
        return path(request).equals(PROFILE);
    }

    static Response busy() {
        return refusal(503, "Service Unavailable", "Another client is slow to read the profile. Try again shortly.");
    }

    Wish wish(Request request) {
        String path = path(request);
        return new Wish(
                request.method(),
                path,
                !loopback || isLocalName(header(request, "Host")),
                path.equals("/metrics") && accepts(header(request, "Accept"), "application/openmetrics-text"),
                accepts(header(request, "Accept-Encoding"), "gzip"));
    }

    Response answer(Wish wish) {
        Response response;
        try {
            response = find(wish);
        } catch (SnapshotSource.NoRoom e) {
            response = refusal(503, "Service Unavailable", String.valueOf(e.getMessage()));
        } catch (IOException | RuntimeException | LinkageError e) {
            response = refusal(500, "Internal Server Error", "Barrierscope failed: " + e);
        }
        return wish.method().equals("HEAD")
                ? new Response(response.status(), response.reason(), response.headers(), new byte[0])
                : response;
    }

    private Response find(Wish wish) throws IOException {
        if (!wish.hostAllowed()) {
            return refusal(403, "Forbidden", "On loopback, Barrierscope answers to localhost or an IP address.");
        }
        if (!wish.method().equals("GET") && !wish.method().equals("HEAD")) {
            return refusal(405, "Method Not Allowed", "Barrierscope is read-only: use GET or HEAD.");
        }
        return switch (wish.path()) {
            case "/metrics" -> metrics(wish);
            case PROFILE -> content(wish, "application/json; charset=utf-8", text(this::writeProfile));
            case "/" -> content(wish, "text/html; charset=utf-8", text(Page.live()));
            default -> refusal(404, "Not Found", "Barrierscope serves /, /metrics and /profile.json.");
        };
    }

    private Response metrics(Wish wish) throws IOException {
        Snapshot snapshot = source.live();
        // Micrometer is some hundreds of classes, which a JVM that nobody scrapes never loads.
        Meters registry = meters == null ? Meters.create() : meters;
        meters = registry;
        registry.update(snapshot);
        return content(wish, Meters.contentType(wish.openMetrics()), out -> registry.write(out, wish.openMetrics()));
    }

    private void writeProfile(Writer out) {
        JsonFiles.GSON.toJson(source.whole().profile(), out);
    }

    private static PackedBody.Content text(JsonFiles.Content content) {
        return out -> {
            Writer text = new TextBuffer(out);
            content.writeTo(text);
            text.flush();
        };
    }

    private static Response content(Wish wish, String type, PackedBody.Content content) throws IOException {
        PackedBody body = PackedBody.of(content);
        if (wish.gzip()) {
            return response(200, "OK", type, body.gzip(), new Header("Content-Encoding", "gzip"));
        }
        // The heap holds the plain text twice, once here and once in microhttp.
        if (body.plainLength() > Math.max(Runtime.getRuntime().maxMemory() / 8, 1024 * 1024)) {
            return refusal(
                    406, "Not Acceptable", "Too large for this JVM's heap. Ask for gzip, as curl --compressed does.");
        }
        return response(200, "OK", type, body.plain());
    }

    private static Response refusal(int status, String reason, String sentence) {
        return response(status, reason, TEXT, (sentence + "\n").getBytes(UTF_8), new Header("Allow", "GET, HEAD"));
    }

    private static Response response(int status, String reason, String type, byte[] body, Header... more) {
        List<Header> headers = new ArrayList<>(List.of(more));
        headers.add(new Header("Content-Type", type));
        headers.add(new Header("Content-Length", Integer.toString(body.length)));
        headers.add(new Header("Cache-Control", "no-store"));
        headers.add(new Header("X-Content-Type-Options", "nosniff"));
        headers.add(new Header("Connection", "close"));
        return new Response(status, reason, headers, body);
    }

    /**
     * A web page can point its own domain at 127.0.0.1 and then read from it (DNS rebinding), but its requests still
     * name that domain. So a loopback endpoint answers only to addresses and to names that public DNS cannot hold.
     */
    private boolean isLocalName(String hostHeader) {
        String name = hostHeader.replaceFirst("\\.?(:\\d*)?$", "");
        return name.equalsIgnoreCase(ownHost) || name.matches("[^.]*|[\\d.]+|\\[.*]|.*\\.(localhost|internal)");
    }

    /** Whether a header such as {@code gzip, br;q=0} lists a choice without ruling it out. */
    private static boolean accepts(String header, String choice) {
        for (String offer : header.replace(" ", "").split(",", -1)) {
            if ((offer + ";").startsWith(choice + ";") && !offer.matches(".*;q=0(\\.0*)?(;.*)?")) {
                return true;
            }
        }
        return false;
    }

    private static String header(Request request, String name) {
        String value = request.header(name);
        return value == null ? "" : value.strip().toLowerCase(Locale.ROOT);
    }

    private static String path(Request request) {
        return request.uri().split("\\?", 2)[0];
    }
}
