package dev.barrierscope.jmh.hidden;

import dev.barrierscope.options.Listen;
import dev.barrierscope.options.Options;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;

/** Turns the profiler's options into those of each fork's agent. */
public final class ForkOptions {
    private static final String HARNESS = "org.openjdk.jmh.*:*.jmh_generated.*";
    private static final int LONGEST_FOLDER_NAME = 200;

    /** Chosen once, so that a scraper finds every fork at one address. */
    private static int chosenPort;

    private ForkOptions() {}

    /** Throws an {@link IllegalArgumentException} that names the wrong option. */
    public static void check(String text) {
        Options options = Options.parse(text);
        if (options.delay() != null || options.duration() != null) {
            throw new IllegalArgumentException("delay and duration do not apply: JMH's iterations set the window");
        }
    }

    public static String forFork(String text, String benchmark, String parameters) throws IOException {
        Options options = Options.parse(text);
        // Of two values for a key, the later counts; exclusions and labels add up.
        StringBuilder all = new StringBuilder("quiet=true,label=benchmark:" + benchmark);
        if (!parameters.isEmpty()) {
            all.append(",label=params:").append(parameters.replace(',', ';'));
        }
        all.append(',').append(text).append(",strict=true,exclude=" + HARNESS);
        Listen listen = options.listen();
        if (listen != null) {
            all.append(",listen=").append(listen.host()).append(':').append(port(listen));
        }
        Path out = options.out();
        if (out != null) {
            String name = (benchmark + " " + parameters).strip().replaceAll("[^\\w.=-]+", "_");
            all.append(",out=").append(out.resolve(name.substring(0, Math.min(name.length(), LONGEST_FOLDER_NAME))));
            all.append("-%p");
        }
        return all.toString();
    }

    private static synchronized int port(Listen listen) throws IOException {
        if (chosenPort == 0) {
            try {
                chosenPort = tryPort(listen.host(), listen.port());
            } catch (IOException taken) {
                // The fork's agent explains what is wrong with an address that the user asked for.
                chosenPort = listen.equals(Listen.DEFAULT) ? tryPort(listen.host(), 0) : listen.port();
            }
            System.err.println(
                    "[barrierscope] each fork serves http://" + listen.host() + ":" + chosenPort + "/metrics");
        }
        return chosenPort;
    }

    private static int tryPort(String host, int port) throws IOException {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getByName(host))) {
            return socket.getLocalPort();
        }
    }
}
