package dev.barrierscope.attach;

import dev.barrierscope.model.JsonFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.agent.ByteBuddyAgent.AttachmentProvider;

/** Takes a request to another JVM, and brings the answer back. */
public final class Courier {
    /** The JDK's own mechanism, found in the application's loader. The default would try others, such as JNA. */
    private static final AttachmentProvider JDK = AttachmentProvider.ForModularizedVm.INSTANCE;

    private Courier() {}

    /**
     * Returns once the agent has done as asked.
     *
     * @throws IOException with the cause and the cure, if the request did not reach the agent
     */
    public static Answer deliver(Request request, long pid, Path jar) throws IOException {
        if (!JDK.attempt().isAvailable()) {
            throw new IOException("this java has no jdk.attach module; run the command with the java of a full JDK");
        }
        Target target = Target.check(pid);
        if (!Files.exists(target.reach(jar))) {
            throw target.refusal("has a file system of its own, without " + jar
                    + "; copy the jar to that path in its container, or run the command in there");
        }
        Path file = createFile(target);
        try {
            String sent = JsonFiles.GSON.toJson(request);
            Files.writeString(file, sent);
            target.handOver(file);
            try {
                String argument = Request.FILE_PREFIX + target.temporaryFolder().resolve(file.getFileName());
                ByteBuddyAgent.attach(jar.toFile(), Long.toString(pid), argument, JDK);
            } catch (IllegalStateException failure) {
                throw target.refusal(explain(failure, request, jar));
            }
            String received = read(file);
            if (received.isEmpty() || received.equals(sent)) {
                throw target.refusal("loaded the agent, which gave no answer; the cause is on the stderr of that"
                        + " process. Under a security manager, start it with -javaagent:barrierscope.jar instead");
            }
            return JsonFiles.GSON.fromJson(received, Answer.class);
        } finally {
            Files.deleteIfExists(file);
        }
    }

    private static Path createFile(Target target) throws IOException {
        try {
            Path file = Files.createTempFile(target.reach(target.temporaryFolder()), "barrierscope-", ".request");
            file.toFile().deleteOnExit(); // For Ctrl-C.
            return file;
        } catch (IOException e) {
            throw target.refusal("needs a writable " + target.temporaryFolder() + " for attach: " + e);
        }
    }

    /** The file may belong to the target's user by now, who must not get us to read another in its place. */
    private static String read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static String explain(Throwable failure, Request request, Path jar) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String cause = String.valueOf(root.getMessage()).strip().replace('\n', ' ');
        if (cause.contains("does not support the attach mechanism")) {
            return Target.ATTACH_IS_DISABLED;
        }
        if (cause.contains("EnableDynamicAgentLoading")) {
            return "forbids loading agents (-XX:-EnableDynamicAgentLoading); restart it with"
                    + " -XX:+EnableDynamicAgentLoading, or with -javaagent:barrierscope.jar"
                    + (request.action() == Request.Action.DETACH ? "=duration=..." : "");
        }
        if (root.getClass().getSimpleName().startsWith("Agent")) {
            return "could not load the agent (" + cause + "); it needs JDK 17 or later with the java.instrument"
                    + " module, and the right to read " + jar;
        }
        return "does not answer (" + cause + "); check that it still runs, that it was started without"
                + " -XX:+DisableAttachMechanism, and that nothing has removed its socket /tmp/.java_pid*";
    }
}
