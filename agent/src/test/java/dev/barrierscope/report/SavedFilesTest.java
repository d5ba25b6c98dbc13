package dev.barrierscope.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.barrierscope.model.Profile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavedFilesTest {
    @TempDir
    Path folder;

    private Profile read(String text) throws IOException {
        return SavedFiles.profile(Files.writeString(folder.resolve("profile.json"), text));
    }

    @Test
    void readsAFileThatAnEditorSavedAndALaterReleaseExtended() throws IOException {
        String text = "\ufeff" + Fixture.text().replace("\n", "\r\n").replace("\"pid\"", "\"extra\": [1], \"pid\"");
        assertThat(read(text)).isEqualTo(Fixture.changed(json -> {}));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "formatVersion": 1   | "formatVersion": 2 | has format version 2
            "formatVersion": 1,  | ''                 | it has no formatVersion
            "run":               | "walk":            | $.run is missing
            "count": 1000,       | ''                 | $.sites[2].count is missing
            "method": "buffer"   | "method": null     | $.sites[2].method is missing
            "notes": [           | "notes": [null,    | $.notes[0] is null
            "op": "newarray"     | "op": "teleport"   | "teleport" at $.sites[2].op
            "satb_null": 100000  | "other": 1         | "other" at $.totals.paths.other
            "pauses": 20         | "pauses": "many"   | is damaged
            "sum": 0.45          | "sum": NaN         | not plain JSON near $.gc.phases[0].sum
            "sum": 0.45          | "sum": "n/a"       | text in place of a number
            "type": "reference"  | "type": "Ref"      | "Ref" in $.totals.accesses
            """)
    void namesTheCause(String good, String bad, String cause) {
        assertThatIOException()
                .isThrownBy(() -> read(Fixture.text().replace(good, bad)))
                .withMessageContainingAll("profile.json", cause);
    }

    @Test
    void namesAFileOfAnotherKind() throws IOException {
        Path wide = Files.writeString(folder.resolve("wide.json"), Fixture.text(), StandardCharsets.UTF_16);
        assertThatIOException().isThrownBy(() -> SavedFiles.profile(wide)).withMessageContaining("not text in UTF-8");
        assertThatIOException()
                .isThrownBy(() -> read("<!doctype html>"))
                .withMessageContaining("not one of Barrierscope's JSON files");
    }

    @Test
    void knowsARenamedFileByItsContents() throws IOException {
        Path profile = Files.writeString(folder.resolve("comparison-base.json"), Fixture.text());
        Path comparison = Files.writeString(folder.resolve("h2.json"), "{\"formatVersion\": 1, \"results\": []}");
        assertThat(SavedFiles.isComparison(profile)).isFalse();
        assertThat(SavedFiles.isComparison(comparison)).isTrue();
    }

    @Test
    void refusesAFileCutOffAnywhere() {
        String text = Fixture.text().strip();
        for (int length = 0; length < text.length(); length += 37) {
            String cut = text.substring(0, length);
            assertThatIOException().isThrownBy(() -> read(cut)).withMessageMatching(".*json is (damaged: .+|empty)");
        }
    }
}
