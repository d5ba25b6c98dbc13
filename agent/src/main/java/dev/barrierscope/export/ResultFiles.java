package dev.barrierscope.export;

import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.model.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files in the {@code out} folder. */
public final class ResultFiles {
    private final Path folder;

    private ResultFiles(Path folder) {
        this.folder = folder;
    }

    /** @throws IOException with a message for the user */
    public static ResultFiles open(Path folder) throws IOException {
        return new ResultFiles(Files.createDirectories(folder));
    }

    /** Where the files really go. */
    public Path folder() {
        return folder;
    }

    /** Called every ten seconds and at the end, with the whole window so far. */
    public void write(Snapshot snapshot) throws IOException {
        JsonFiles.write(folder.resolve("profile.json"), snapshot.profile());
    }

    public void close() {}
}
