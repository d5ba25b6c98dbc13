package dev.barrierscope.demo;

import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The command line. {@code nanos} and {@code requests} are both limits; one that was not set is never reached. */
record Arguments(
        long nanos,
        long requests,
        int threads,
        @Nullable Integer port,
        @Nullable URI load) {
    static final String USAGE = """
            usage: java -jar demo-app.jar [--seconds N | --requests N] [--threads N]   work, for 10 s by default
                   java -jar demo-app.jar --port P [--threads N]                       serve the work over HTTP
                   java -jar demo-app.jar --load URL [--requests N] [--threads N]      send it requests""";

    private static final Set<String> NAMES = Set.of("--seconds", "--requests", "--threads", "--port", "--load");
    private static final int DEFAULT_LOAD_REQUESTS = 10_000;
    private static final int MOST_LOAD_REQUESTS = 10_000_000;

    /** @throws IllegalArgumentException with a message for the user */
    static Arguments parse(String[] args) {
        Map<String, String> given = new HashMap<>();
        for (int i = 0; i < args.length; i += 2) {
            if (!NAMES.contains(args[i])) {
                throw new IllegalArgumentException("unknown option " + args[i]);
            }
            if (i + 1 == args.length) {
                throw new IllegalArgumentException(args[i] + " needs a value");
            }
            given.put(args[i], args[i + 1].strip());
        }
        String url = given.get("--load");
        if (url != null && !url.startsWith("http://")) {
            throw new IllegalArgumentException("--load needs a URL such as http://127.0.0.1:8080/");
        }
        long requests = url == null
                ? number(given, "--requests", 1, Long.MAX_VALUE, Long.MAX_VALUE)
                : number(given, "--requests", 1, MOST_LOAD_REQUESTS, DEFAULT_LOAD_REQUESTS);
        long seconds = number(given, "--seconds", 1, Long.MAX_VALUE, requests == Long.MAX_VALUE ? 10 : Long.MAX_VALUE);
        return new Arguments(
                TimeUnit.SECONDS.toNanos(seconds),
                requests,
                (int) number(given, "--threads", 1, 1_000, 4),
                given.containsKey("--port") ? (int) number(given, "--port", 0, 65_535, 0) : null,
                url == null ? null : URI.create(url));
    }

    private static long number(Map<String, String> given, String name, long least, long most, long otherwise) {
        String text = given.get(name);
        if (text == null) {
            return otherwise;
        }
        long value = text.matches("\\d{1,18}") ? Long.parseLong(text) : -1;
        if (value < least || value > most) {
            throw new IllegalArgumentException(name + " needs a whole number from " + least
                    + (most == Long.MAX_VALUE ? "" : " to " + most) + ", not " + text);
        }
        return value;
    }
}
