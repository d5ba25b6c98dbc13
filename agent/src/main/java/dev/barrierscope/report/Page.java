package dev.barrierscope.report;

import com.google.gson.JsonIOException;
import dev.barrierscope.model.Comparison;
import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.model.Profile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The one self-contained HTML page. Its scripts draw everything, findings included, from data of the same form as the
 * JSON files, so that the live page and the reports cannot disagree.
 */
public final class Page {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
    private static final List<String> STYLES = List.of(UPLOT + "uPlot.min.css", "page.css", "figures.css");

    /** They share one scope, and each uses only those before it. */
    private static final List<String> SCRIPTS = List.of(
            UPLOT + "uPlot.iife.min.js",
            "units.js",
            "dom.js",
            "table.js",
            "charts.js",
            "bars.js",
            "barriers.js",
            "figures.js",
            "findings.js",
            "overview.js",
            "rates.js",
            "flow.js",
            "sites.js",
            "percentiles.js",
            "pauses.js",
            "flames.js",
            "profile.js",
            "live.js",
            "pair.js",
            "overhead.js",
            "verdict.js",
            "comparison.js",
            "main.js");

    private Page() {}

    /** A profile, and the name under which the user knows it. */
    public record Named(String name, Profile profile) {}

    /** The page that the agent serves at {@code /}, which keeps fetching {@code profile.json} from beside itself. */
    public static JsonFiles.Content live() {
        return with(Map.of());
    }

    public static JsonFiles.Content of(Profile profile) {
        return with(Map.of("profile", profile));
    }

    public static JsonFiles.Content of(Named before, Named after) {
        return with(Map.of("pair", List.of(before, after)));
    }

    public static JsonFiles.Content of(Comparison comparison) {
        return with(Map.of("comparison", comparison));
    }

    /** Streams the data, which may be tens of megabytes. */
    private static JsonFiles.Content with(Map<String, ?> data) {
        return html -> {
            html.write(resource("page.html"));
            for (String style : STYLES) {
                html.append("<style>\n").append(resource(style)).append("</style>\n");
            }
            html.write("<script id=\"data\" type=\"application/json\">");
            try {
                JsonFiles.GSON.toJson(data, html);
            } catch (JsonIOException e) {
                throw new IOException(e.getCause());
            }
            html.write("</script>\n");
            for (String script : SCRIPTS) {
                html.append("<script>\n").append(resource(script)).append("</script>\n");
            }
        };
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
