package dev.barrierscope.gc;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * A log output of the JVM that only the agent reads. Its file loses its name as soon as both have it open, so nobody
 * else can reach it, and it is gone when the process is, even after {@code kill -9}.
 */
final class LogFile {
    /** Memory, not a disk: the collector writes inside pauses, and a busy disk would hold it up. */
    private static final File SHARED_MEMORY = new File("/dev/shm");

    private static final long ROOM_NEEDED = 32 << 20;

    private final Management management;
    private final File file;
    private final RandomAccessFile content;

    private LogFile(Management management, File file) throws IOException {
        this.management = management;
        this.file = file;
        this.content = new RandomAccessFile(file, "rw");
    }

    /** @param selection what to log, as {@code -Xlog} takes it */
    static LogFile open(Management management, String selection) throws IOException {
        File folder = privateFolder();
        File file = new File(folder, "gc.log");
        try {
            LogFile log = new LogFile(management, file);
            try {
                log.configure("what=" + selection + " decorators=timenanos output_options=filecount=0");
            } catch (IOException e) {
                log.content.close();
                throw e;
            }
            return log;
        } finally {
            delete(file);
        }
    }

    RandomAccessFile content() {
        return content;
    }

    /** Ends the output. Everything logged so far is then in the file, also under {@code -Xlog:async}. */
    void stop() {
        try {
            // After "VM.log disable", naming the output would open a file of that name, which is no longer ours.
            if (management.execute("VM.log list").contains(file.getPath())) {
                configure("what=all=off decorators=timenanos");
            }
        } catch (IOException | ReflectiveOperationException e) {
            // Nothing else can remove it.
        }
    }

    void close() throws IOException {
        content.close();
        if (File.separatorChar != '/') {
            delete(file); // Windows keeps the name of an open file.
        }
    }

    private void configure(String settings) throws IOException {
        String answer;
        try {
            answer = management.execute("VM.log output='file=\"" + file + "\"' " + settings);
        } catch (ReflectiveOperationException e) {
            throw new IOException("VM.log failed: " + e.getCause(), e);
        }
        if (answer.contains("failed") || answer.contains("Invalid")) {
            throw new IOException("the JVM refused a log output");
        }
    }

    private static File privateFolder() throws IOException {
        File parent = SHARED_MEMORY.getUsableSpace() >= ROOM_NEEDED && SHARED_MEMORY.canWrite()
                ? SHARED_MEMORY
                : new File(System.getProperty("java.io.tmpdir")).getAbsoluteFile();
        for (char special : "%'\"".toCharArray()) {
            if (parent.getPath().indexOf(special) >= 0) {
                throw new IOException("the JVM cannot log to a temporary folder with " + special + " in its name");
            }
        }
        // Files.createTempDirectory would start SecureRandom, which is slow and reads the security settings once only.
        File folder = new File(parent, "barrierscope-" + Long.toHexString(System.nanoTime()));
        try {
            if (File.separatorChar == '/') {
                Files.createDirectory(
                        folder.toPath(),
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            } else {
                Files.createDirectory(folder.toPath());
            }
        } catch (IOException e) {
            throw new IOException("neither /dev/shm nor java.io.tmpdir takes a temporary file", e);
        }
        return folder;
    }

    private static void delete(File file) {
        file.delete();
        new File(file.getParent()).delete();
    }
}
