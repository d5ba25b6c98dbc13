package dev.barrierscope.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import dev.barrierscope.it.support.Outside;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;

/** Names stay text in every output, and no output has the program's data, environment or properties. */
class OutputsStayCleanIT {
    @Test
    void hostileNamesAndSecrets() throws Exception {
        List<String> command = List.of(
                Outside.program("env").toString(),
                "TOKEN=hush-environment",
                Jdk.newest().tool("java").toString(),
                "-Dpassword=hush-property",
                "-javaagent:" + Built.AGENT + "=listen=0,out=out,include=gen.*," + Figures.EVERYTHING,
                "-cp",
                Built.home(OddNames.class) + File.pathSeparator + Built.home(ClassReader.class),
                OddNames.class.getName(),
                "hush-argument");
        try (Child child = Child.start(Built.scratch("names"), command)) {
            assertThat(Figures.printed(child, "secrets")).isEqualTo(3);
            String metrics = Figures.scrape(child);
            String live = Child.get(child.url().resolve("profile.json"));
            String page = Child.get(child.url());
            child.send("");
            child.succeed();
            Child report = Jvm.on(Jdk.newest())
                    .startJar(
                            Built.AGENT, "report", child.folder().resolve("out").toString())
                    .succeed();

            for (JsonNode profile : List.of(child.profile(), Child.JSON.readTree(live))) {
                assertThat(Figures.sitesOf(profile, OddNames.CLASS))
                        .hasSize(2)
                        .allSatisfy(
                                site -> assertThat(site.get("method").asText()).isEqualTo(OddNames.METHOD));
            }
            assertThat(metrics).contains("say \\\"hi\\\" \\\\ 'x'", "é世");
            assertPrometheusReads(metrics);
            assertThat(child.stderr().lines()).allMatch(line -> line.startsWith("[barrierscope] "));
            assertThat(child.stderr() + report.stdout()).contains("%s $1").doesNotContain("\u001b", "\u2028", "\t");
            assertThat(child.text("out/report.html")).doesNotContain("gen.<script>");

            List<String> outputs = new ArrayList<>(List.of(metrics, live, page, child.stderr(), report.stdout()));
            Inputs.filesIn(child.folder().resolve("out")).forEach(file -> outputs.add(child.text(file.toString())));
            assertThat(outputs).noneMatch(output -> output.contains("hush-"));
        }
    }

    private static void assertPrometheusReads(String metrics) throws IOException {
        Child check = Child.start(
                Built.scratch("promtool"), List.of(Outside.program("promtool").toString(), "check", "metrics"));
        check.send(metrics);
        check.process().getOutputStream().close();
        check.succeed();
    }
}
