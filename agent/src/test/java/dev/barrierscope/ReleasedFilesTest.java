package dev.barrierscope;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.barrierscope.calibration.Calibration;
import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.report.SavedFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Files from real runs of each release still open, with every value that they hold. */
@ParameterizedClass
@ValueSource(strings = "0.1.0")
record ReleasedFilesTest(String release) {
    @Test
    void profile(@TempDir Path folder) throws IOException {
        Path file = unpack("profile.json", folder);
        assertWhole(SavedFiles.profile(file), file);
    }

    @Test
    void comparison(@TempDir Path folder) throws IOException {
        Path file = unpack("comparison.json", folder);
        assertWhole(SavedFiles.comparison(file), file);
    }

    @Test
    void calibration(@TempDir Path folder) throws IOException {
        Path file = unpack("calibration.json", folder);
        assertWhole(JsonFiles.read(file, Calibration.class, 1), file);
    }

    private static void assertWhole(Object opened, Path file) throws IOException {
        JsonElement written = JsonParser.parseString(JsonFiles.GSON.toJson(opened));
        assertThat(written).isEqualTo(JsonParser.parseString(Files.readString(file)));
    }

    private Path unpack(String name, Path folder) throws IOException {
        try (InputStream in =
                new GZIPInputStream(getClass().getResourceAsStream("released/" + release + "/" + name + ".gz"))) {
            return Files.write(folder.resolve(name), in.readAllBytes());
        }
    }
}
