package dev.barrierscope.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ResultFilesTest {
    @TempDir
    Path folder;

    @Test
    void writesAStackFileForEachEventAndRemovesOnlyItsOwnStaleOnes() throws IOException {
        Files.writeString(folder.resolve("load_slow.collapsed"), "old 1\n");
        Files.writeString(folder.resolve("cpu.collapsed"), "the user's 1\n");
        ResultFiles files = ResultFiles.open(folder);
        files.write(Snapshots.of("""
                stacks: [{event: tlab_refill, frames: ['A.main:1', 'Zoë.a;b\\nc:2'], weight: 12},
                         {event: outside_tlab, frames: ['A.main:3'], weight: 1},
                         {event: tlab_refill, frames: ['A.main:4'], weight: 2}]"""));
        files.close();

        assertThat(Files.readString(folder.resolve("tlab_refill.collapsed")))
                .isEqualTo("A.main:1;Zoë.a_b_c:2 12\nA.main:4 2\n");
        assertThat(folder.toFile().list((parent, name) -> !name.endsWith(".lock")))
                .containsExactlyInAnyOrder(
                        "profile.json",
                        "histograms.hlog",
                        "tlab_refill.collapsed",
                        "outside_tlab.collapsed",
                        "cpu.collapsed");
    }

    @Test
    void aFolderIsTakenUntilItIsClosed() throws IOException {
        ResultFiles first = ResultFiles.open(folder);
        ResultFiles second = ResultFiles.open(folder);
        ResultFiles third = ResultFiles.open(folder);
        first.close();
        second.close();
        third.close();
        ResultFiles later = ResultFiles.open(folder);
        later.close();

        long pid = ProcessHandle.current().pid();
        assertThat(second.folder()).isEqualTo(folder.resolve(Long.toString(pid)));
        assertThat(third.folder()).isEqualTo(folder.resolve(pid + "-2"));
        assertThat(later.folder()).isEqualTo(folder);
    }

    @Test
    void aFolderThatCannotBeMadeIsRefusedInOneLine() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));

        assertThatIOException()
                .isThrownBy(() -> ResultFiles.open(file))
                .withMessage("cannot write to " + file
                        + " (Not a directory), so no files are written; choose another folder with out=");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskLeavesTheLastProfileAndALaterWriteCatchesUp() throws IOException {
        Path profile = folder.resolve("profile.json");
        ResultFiles files = ResultFiles.open(folder);
        files.write(Snapshots.of("notes: [first]"));
        Files.createSymbolicLink(folder.resolve(".profile.json.part"), Path.of("/dev/full"));

        assertThatIOException()
                .isThrownBy(() -> files.write(Snapshots.of(Snapshots.sites(1_000, ""))))
                .withMessageStartingWith("cannot write to " + folder + " (")
                .withMessageNotContaining("Exception");
        assertThat(profile).content().contains("first").endsWith("}");

        files.write(Snapshots.of("notes: [second]"));
        files.close();
        assertThat(profile).content().contains("second");
    }
}
