package dev.barrierscope.agent;

import dev.barrierscope.model.Messages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** The {@code control} option: another process writes {@code start} or {@code stop} into a file. */
final class ControlFile {
    static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final Path file;
    private final Messages messages;
    private String last = "";

    ControlFile(Path file, Messages messages) {
        this.file = file;
        this.messages = messages;
    }

    /** Starts the window if the file has come to say so, and returns whether it says to stop. */
    boolean obey(Measurement measurement) {
        String word = read();
        if (word.equalsIgnoreCase("start") && !word.equals(last)) {
            measurement.startWindow();
            confirm(".started");
        }
        last = word;
        return word.equalsIgnoreCase("stop");
    }

    void confirmStop() {
        confirm(".stopped");
    }

    private String read() {
        try {
            return file.toFile().exists() ? lettersOf(Files.readAllBytes(file)) : "";
        } catch (IOException e) {
            messages.problem("cannot read the control file: " + e);
            return last;
        }
    }

    /** Keeps only the letters, as editors and shells add byte order marks, line ends and the zeros of UTF-16. */
    private static String lettersOf(byte[] content) {
        StringBuilder letters = new StringBuilder();
        for (byte each : content) {
            if (each > 0 && Character.isLetter(each)) {
                letters.append((char) each);
            }
        }
        return letters.toString();
    }

    private void confirm(String suffix) {
        try {
            Files.writeString(file.resolveSibling(file.getFileName() + suffix), "");
        } catch (IOException e) {
            messages.problem("cannot write beside the control file: " + e);
        }
    }
}
