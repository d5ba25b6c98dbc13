package dev.barrierscope.export;

import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.model.Snapshot;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The files in the {@code out} folder. */
public final class ResultFiles {
    /** Stays after the run: were it removed, two JVMs could each lock a different file of this name. */
    private static final String LOCK = ".barrierscope.lock";

    private final Path folder;
    private final FileChannel lock;
    private final HistogramLog log = new HistogramLog();

    private ResultFiles(Path folder, FileChannel lock) {
        this.folder = folder;
        this.lock = lock;
    }

    /** @throws IOException with a message for the user */
    public static ResultFiles open(Path folder) throws IOException {
        try {
            Path candidate = folder;
            for (int attempt = 1; ; attempt++) {
                Files.createDirectories(candidate);
                if (!Files.isWritable(candidate)) {
                    throw new AccessDeniedException(candidate.toString());
                }
                FileChannel lock =
                        FileChannel.open(candidate.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                if (claim(lock)) {
                    return new ResultFiles(candidate, lock);
                }
                lock.close();
                // JVMs in different containers may have the same process id.
                candidate = folder.resolve(ProcessHandle.current().pid() + (attempt == 1 ? "" : "-" + attempt));
            }
        } catch (IOException | SecurityException e) {
            throw failure(folder, e, "so no files are written; choose another folder with out=");
        }
    }

    /** Where the files really go. */
    public Path folder() {
        return folder;
    }

    /**
     * Called every ten seconds and at the end, with the whole window so far.
     *
     * @throws IOException with a message for the user, which is the same each time for the same cause
     */
    public synchronized void write(Snapshot snapshot) throws IOException {
        log.add(snapshot);
        try {
            Files.createDirectories(folder);
            JsonFiles.write(folder.resolve("profile.json"), snapshot.profile());
            JsonFiles.replace(folder.resolve("histograms.hlog"), log);
            CollapsedStacks.write(folder, snapshot.profile().stacks());
        } catch (IOException | SecurityException e) {
            throw failure(folder, e, "so its files are out of date until a later write succeeds");
        }
    }

    /** Leaves the folder to the next JVM. */
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            // Nothing was written to it, and the lock ends with the process.
        }
    }

    private static boolean claim(FileChannel lock) {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisJvm) {
            return false;
        } catch (IOException noLocksOnThisFileSystem) {
            return true;
        }
    }

    private static IOException failure(Path folder, Exception cause, String consequence) {
        return new IOException("cannot write to " + folder + " (" + reason(cause) + "), " + consequence, cause);
    }

    /** The messages of the commonest exceptions hold only the path. */
    private static String reason(Exception cause) {
        if (cause instanceof AccessDeniedException) {
            return "Permission denied";
        }
        if (cause instanceof FileAlreadyExistsException) {
            return "Not a directory";
        }
        if (cause instanceof NoSuchFileException) {
            return "No such file or directory";
        }
        if (cause instanceof FileSystemException e && e.getReason() != null) {
            return e.getReason();
        }
        return cause.getCause() instanceof IOException inner ? reason(inner) : String.valueOf(cause.getMessage());
    }
}
