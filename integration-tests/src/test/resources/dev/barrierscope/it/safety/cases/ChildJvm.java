// Guards: a child JVM started with this JVM's own options runs, although the parent holds any port or file they name.
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

public class ChildJvm {
    public static void main(String[] args) throws Exception {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.add("-XX:-CreateCoredumpOnCrash");
        command.add("-version");
        Process child = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
        if (child.waitFor(120, TimeUnit.SECONDS)) {
            System.out.println("child exit code " + child.exitValue());
        } else {
            child.destroyForcibly().waitFor();
            System.out.println("child did not end");
        }
    }
}
