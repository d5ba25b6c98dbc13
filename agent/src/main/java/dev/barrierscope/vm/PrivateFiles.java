package dev.barrierscope.vm;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;

/** Temporary files that only this user can reach, with names that a diagnostic command takes. */
public final class PrivateFiles {
    /** Memory, not a disk: the collector writes inside pauses, and a busy disk would hold it up. */
    private static final File SHARED_MEMORY = new File("/dev/shm");

    private static final long ROOM_NEEDED = 32 << 20;

    private PrivateFiles() {}

    /** Names a file in a new folder. */
    public static File named(String name) throws IOException {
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
        return new File(folder, name);
    }

    /** Removes the file and its folder. */
    public static void delete(File file) {
        file.delete();
        new File(file.getParent()).delete();
    }
}
