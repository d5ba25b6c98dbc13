package dev.barrierscope.it.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ReportCommandIT {
    @Test
    void printsTheSummaryAndWritesThePageBesideTheProfile() throws IOException {
        Path folder = Reports.fixture(profile -> {});
        Child report = Reports.run(folder.resolve("profile.json")).succeed();
        assertThat(report.stdout()).contains("G1 on JDK 25.0.3", "java.util.HashMap.putVal:631");
        assertThat(report.stderr()).isEmpty();
        assertThat(folder.resolve("report.html")).content().startsWith("<!doctype html>");
    }

    @Test
    void namesWhatIsWrongWithAFile() throws IOException {
        assertFails("has format version 2", Reports.fixture(profile -> profile.put("formatVersion", 2)));
        assertFails("$.sites is missing", Reports.fixture(profile -> profile.remove("sites")));
        Path folder = Built.scratch("cut");
        assertFails("holds neither profile.json nor comparison.json", folder);
        Files.writeString(folder.resolve("comparison.json"), "{\"formatVersion\": 1, \"results\": [{");
        assertFails("comparison.json is damaged: End of input", folder);
        assertFails("only two profiles", Reports.fixture(profile -> {}), folder);
        assertFails("does not exist", folder.resolve("nowhere"));
        assertThat(folder.resolve("report.html")).doesNotExist();
    }

    @Test
    void findsTheOnlyJvmsFolderAndAsksWhichOfSeveral() throws IOException {
        Path out = Built.scratch("forks");
        Files.move(Reports.fixture(profile -> {}), out.resolve("101"));
        Reports.run(out).succeed();
        assertThat(out.resolve("101/report.html")).exists();
        Files.move(Reports.fixture(profile -> {}), out.resolve("102"));
        assertFails("name one, such as " + out.resolve("101"), out);
    }

    @Test
    void saysWhereItCannotWrite() throws IOException {
        Path folder = Reports.fixture(profile -> {});
        assertFails("its folder does not exist", folder, "--out", folder.resolve("missing/page.html"));
    }

    private static void assertFails(String cause, Object... arguments) {
        Child report = Reports.run(arguments);
        assertThat(report.exitCode()).isEqualTo(1);
        assertThat(report.stderr()).hasLineCount(1).contains(cause);
    }
}
