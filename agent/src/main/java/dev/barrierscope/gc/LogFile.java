package dev.barrierscope.gc;

import dev.barrierscope.vm.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;

/**
 * A log output of the JVM that only the agent reads. Its file loses its name as soon as both have it open, so nobody
 * else can reach it, and it is gone when the process is, even after {@code kill -9}.
 */
final class LogFile {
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
        File file = PrivateFiles.named("gc.log");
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
            PrivateFiles.delete(file);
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
            PrivateFiles.delete(file); // Windows keeps the name of an open file.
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
}
