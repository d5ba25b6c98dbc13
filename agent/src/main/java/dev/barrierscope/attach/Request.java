package dev.barrierscope.attach;

import dev.barrierscope.model.JsonFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What the command line asks of the agent. It travels in a file, which the {@link Answer} then replaces, because the
 * JVM's attach protocol takes only a kilobyte and returns only a number.
 *
 * @param directory where the command was typed, for relative paths
 */
public record Request(Action action, String options, String directory) {
    /** Starts an agent argument that names a request's file. */
    public static final String FILE_PREFIX = "@";

    public enum Action {
        ATTACH,
        DETACH
    }

    public static Request readFrom(Path file) throws IOException {
        return JsonFiles.GSON.fromJson(Files.readString(file), Request.class);
    }
}
