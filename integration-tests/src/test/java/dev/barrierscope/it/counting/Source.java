package dev.barrierscope.it.counting;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Built;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A target program's source, whose lines say in trailing comments what is expected of them. */
public final class Source {
    private final Class<?> program;
    private final Map<Integer, String> comments = new TreeMap<>();

    public Source(Class<?> program) {
        this.program = program;
        try {
            List<String> lines = Files.readAllLines(Built.ROOT.resolve(
                    "integration-tests/src/test/java/" + program.getName().replace('.', '/') + ".java"));
            for (int i = 0; i < lines.size(); i++) {
                int at = lines.get(i).indexOf("// @ ");
                if (at >= 0) {
                    comments.put(
                            i + 1, lines.get(i).substring(at + "// @ ".length()).strip());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The text after {@code // @}, by line. */
    public Map<Integer, String> comments() {
        return comments;
    }

    /** The profile's sites in the program and its nested classes. */
    public List<JsonNode> sites(JsonNode profile) {
        return profile.get("sites")
                .valueStream()
                .filter(site -> site.get("class").asText().startsWith(program.getName()))
                .toList();
    }

    /** The one site with this op on the line with this comment. */
    public JsonNode site(JsonNode profile, String comment, String op) {
        List<JsonNode> found = sites(profile).stream()
                .filter(site -> comment.equals(comments.get(site.get("line").asInt()))
                        && site.get("op").asText().equals(op))
                .toList();
        if (found.size() != 1) {
            throw new AssertionError("expected one " + op + " at '" + comment + "', found " + found);
        }
        return found.get(0);
    }
}
