package dev.barrierscope.compare;

import dev.barrierscope.model.Comparison;
import dev.barrierscope.model.JsonFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The finished runs, saved after each one so that {@code --resume} can go on from them. Holds the folder's lock. */
final class Journal implements Closeable {
    /** Inside the comparison's folder; all in it is ours. */
    static final String FOLDER = "compare-runs";

    private static final int FORMAT_VERSION = 1;

    private final Path file;
    private final FileChannel lock;
    private final String fingerprint;
    private final List<Trial> trials = new ArrayList<>();
    private long startMillis = System.currentTimeMillis();
    private @Nullable Survey survey;

    /** @param fingerprint stands for the command and the options, which are not saved */
    private record Saved(
            int formatVersion,
            String fingerprint,
            long startMillis,
            boolean finished,
            @Nullable Survey survey,
            List<Trial> trials) {}

    private Journal(Settings settings, FileChannel lock) {
        this.lock = lock;
        file = settings.out().resolve(FOLDER).resolve("runs.json");
        fingerprint = UUID.nameUUIDFromBytes(settings.identity().getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    static Journal open(Settings settings) throws IOException {
        Path out = settings.out();
        if (settings.resume() && !Files.exists(out.resolve(FOLDER).resolve("runs.json"))) {
            throw new IOException(out + " holds no comparison to resume");
        }
        FileChannel lock;
        try {
            Files.createDirectories(out.resolve(FOLDER));
            lock = FileChannel.open(out.resolve(".compare.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (FileSystemException e) {
            throw new IOException("cannot write to the folder " + out + ": " + e, e);
        }
        try {
            if (lock.tryLock() == null) {
                throw new IOException("another comparison is writing to " + out + "; choose another --out");
            }
            Journal journal = new Journal(settings, lock);
            journal.load(settings);
            return journal;
        } catch (IOException e) {
            lock.close();
            throw e;
        }
    }

    long startMillis() {
        return startMillis;
    }

    @Nullable
    Survey survey() {
        return survey;
    }

    List<Trial> trials() {
        return trials;
    }

    void add(Survey first) throws IOException {
        survey = first;
        save(false);
    }

    void add(Trial trial) throws IOException {
        trials.add(trial);
        save(false);
    }

    void finish() throws IOException {
        save(true);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private void load(Settings settings) throws IOException {
        Path out = settings.out();
        if (settings.resume()) {
            Saved saved = JsonFiles.read(file, Saved.class, FORMAT_VERSION);
            if (!fingerprint.equals(saved.fingerprint())) {
                throw new IOException("the runs in " + out + " are of another command, or of other collectors, heaps,"
                        + " variants, scores or window; repeat the first command line with --resume added");
            }
            startMillis = saved.startMillis();
            survey = saved.survey();
            trials.addAll(saved.trials());
            return;
        }
        if (holdsUnfinishedRuns()) {
            throw new IOException(out + " holds this comparison, unfinished; add --resume to go on, or delete the"
                    + " folder to start again");
        }
        Folders.delete(out.resolve(FOLDER));
        Files.createDirectory(out.resolve(FOLDER));
        if (Files.deleteIfExists(out.resolve(Comparison.FILE_NAME))) {
            Files.deleteIfExists(out.resolve(Comparer.PAGE));
        }
    }

    private boolean holdsUnfinishedRuns() {
        try {
            Saved saved = JsonFiles.read(file, Saved.class, FORMAT_VERSION);
            return fingerprint.equals(saved.fingerprint())
                    && !saved.finished()
                    && !saved.trials().isEmpty();
        } catch (IOException nothingToKeep) {
            return false;
        }
    }

    private void save(boolean finished) throws IOException {
        JsonFiles.write(file, new Saved(FORMAT_VERSION, fingerprint, startMillis, finished, survey, trials));
    }
}
