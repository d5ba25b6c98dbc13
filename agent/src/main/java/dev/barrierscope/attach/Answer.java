package dev.barrierscope.attach;

import dev.barrierscope.model.JsonFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the agent tells the command line.
 *
 * @param lines for stdout
 * @param warnings for stderr
 * @param failure cause and cure; null if the request was carried out
 */
public record Answer(
        List<String> lines, List<String> warnings, @Nullable String failure) {
    public static Answer failed(String failure) {
        return new Answer(List.of(), List.of(), failure);
    }

    /** Never creates the file: once the command has gone, nobody would remove it. */
    public void writeTo(Path file) throws IOException {
        Files.writeString(file, JsonFiles.GSON.toJson(this), StandardOpenOption.TRUNCATE_EXISTING);
    }
}
