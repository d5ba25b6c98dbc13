package dev.barrierscope.export;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.model.Profile.Stack;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One event's stacks as flame-graph tools read them: {@code outer;inner weight} on each line. */
final class CollapsedStacks implements JsonFiles.Content {
    private final List<Stack> stacks = new ArrayList<>();

    /** Writes a file for each event that has stacks, and removes what an earlier run left for the other events. */
    static void write(Path folder, List<Stack> all) throws IOException {
        Map<String, CollapsedStacks> byEvent = new HashMap<>();
        byEvent.put("tlab_refill", new CollapsedStacks());
        byEvent.put("outside_tlab", new CollapsedStacks());
        for (BarrierPath path : BarrierPath.values()) {
            byEvent.put(path.toString(), new CollapsedStacks());
        }
        for (Stack stack : all) {
            byEvent.computeIfAbsent(stack.event(), event -> new CollapsedStacks())
                    .stacks
                    .add(stack);
        }
        for (Map.Entry<String, CollapsedStacks> event : byEvent.entrySet()) {
            Path file = folder.resolve(event.getKey() + ".collapsed");
            if (event.getValue().stacks.isEmpty()) {
                Files.deleteIfExists(file);
            } else {
                JsonFiles.replace(file, event.getValue());
            }
        }
    }

    @Override
    public void writeTo(Writer out) throws IOException {
        for (Stack stack : stacks) {
            String separator = "";
            for (String frame : stack.frames()) {
                // The format has no escapes.
                out.append(separator)
                        .append(frame.replace(';', '_').replace('\n', '_').replace('\r', '_'));
                separator = ";";
            }
            out.append(' ').append(Long.toString(stack.weight())).append('\n');
        }
    }
}
