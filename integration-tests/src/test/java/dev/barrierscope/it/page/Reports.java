package dev.barrierscope.it.page;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs the {@code report} command. */
final class Reports {
    private static final Path FIXTURE =
            Built.ROOT.resolve("agent/src/test/resources/dev/barrierscope/report/profile.json");

    private Reports() {}

    /** A folder with a made-up G1 profile, whose figures are round and raise five findings. */
    static Path fixture(Consumer<ObjectNode> change) throws IOException {
        ObjectNode profile = (ObjectNode) Child.JSON.readTree(FIXTURE.toFile());
        change.accept(profile);
        Path folder = Built.scratch("a profile");
        Child.JSON.writeValue(folder.resolve("profile.json").toFile(), profile);
        return folder;
    }

    static Child run(Object... arguments) {
        String[] line = Stream.concat(Stream.of("report"), Stream.of(arguments).map(String::valueOf))
                .toArray(String[]::new);
        return Jvm.on(Jdk.oldest()).startJar(Built.AGENT, line).finish();
    }

    /** The page that the command says it wrote. */
    static URI page(Path... folders) {
        Child report = run((Object[]) folders).succeed();
        return Path.of(report.awaitStdout("^Wrote (.+)$").group(1)).toUri();
    }
}
