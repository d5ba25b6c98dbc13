package dev.barrierscope.it.compare;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts {@code compare} with {@code --out out}, and reads what it wrote. */
final class Compare {
    static final String JAVA = Jdk.oldest().tool("java").toString();
    static final String CLASSES = Built.home(Compare.class).toString();

    private Compare() {}

    static List<String> java(Jdk jdk, Class<?> main, String... flags) {
        List<String> command = new ArrayList<>(List.of(jdk.tool("java").toString(), "-cp", CLASSES));
        command.addAll(List.of(flags));
        command.add(main.getName());
        return command;
    }

    static Child start(List<String> program, String... options) {
        return start(Built.scratch("compare"), Built.AGENT, program, options);
    }

    static Child start(Path folder, Path jar, List<String> program, String... options) {
        List<String> command = new ArrayList<>(List.of(JAVA, "-jar", jar.toString(), "compare", "--out", "out"));
        command.addAll(List.of(options));
        command.add("--");
        command.addAll(program);
        return Child.start(folder, command);
    }

    static JsonNode json(Child compare) {
        return compare.json("out/comparison.json");
    }

    static JsonNode result(Child compare, String name) {
        return json(compare)
                .get("results")
                .valueStream()
                .filter(result -> result.get("name").asText().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no result " + name + " from " + compare));
    }

    static double mean(JsonNode result, String pointer) {
        return result.requiredAt(pointer + "/mean").asDouble();
    }
}
