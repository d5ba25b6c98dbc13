package dev.barrierscope.calibration;

import dev.barrierscope.model.JsonFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Keeps one calibration for each machine, JDK and collector mode, so that a home folder may be shared. */
public final class CalibrationFolder {
    private final File folder;

    CalibrationFolder(File home) {
        folder = new File(home, "calibration");
    }

    public static CalibrationFolder ofUser() {
        String home = System.getenv("BARRIERSCOPE_HOME");
        return new CalibrationFolder(
                home == null || home.isBlank()
                        ? new File(System.getProperty("user.home"), ".barrierscope")
                        : new File(home));
    }

    /** Fails now rather than after minutes of measuring. */
    public void prepare() throws IOException {
        if (!(folder.isDirectory() || folder.mkdirs()) || !folder.canWrite()) {
            throw new IOException("cannot write to " + folder + "; set BARRIERSCOPE_HOME to another folder");
        }
    }

    public Path save(Calibration calibration) throws IOException {
        prepare();
        Path file = file(calibration.mode());
        JsonFiles.write(file, calibration);
        return file;
    }

    @Nullable
    Calibration find(Mode mode) throws IOException {
        if (!folder.isDirectory()) {
            return null;
        }
        Path file = file(mode);
        if (!Files.exists(file)) {
            return null;
        }
        Calibration found = JsonFiles.read(file, Calibration.class, Calibration.FORMAT_VERSION);
        if (found.costs() == null
                || found.costs().containsValue(null)
                || found.collector() != mode.collector()
                || found.generational() != mode.generational()) {
            throw new IOException(file + " is damaged: it holds no costs for " + mode.title());
        }
        return found;
    }

    private Path file(Mode mode) throws IOException {
        String host = Integer.toHexString((Host.machine() + Host.jdk()).hashCode());
        return folder.toPath().resolve(mode.id() + "-jdk" + Runtime.version().feature() + "-" + host + ".json");
    }
}
