package dev.barrierscope.demo;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URL;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;

/** Runs the shop by itself or behind HTTP, or sends requests to one that is served. */
public final class Demo {
    private Demo() {}

    public static void main(String[] args) throws InterruptedException {
        if (List.of(args).contains("--help")) {
            System.out.println(Arguments.USAGE);
            return;
        }
        try {
            Arguments arguments = Arguments.parse(args);
            if (arguments.load() != null) {
                sendLoad(arguments, arguments.load().toURL());
            } else if (arguments.port() != null) {
                System.out.println(
                        "listening on " + ShopServer.start(new Shop(), arguments.port(), arguments.threads()));
            } else {
                work(arguments);
            }
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage() + "\n" + Arguments.USAGE);
            System.exit(2);
        } catch (IOException | ExecutionException e) {
            System.err.println("the demo failed: " + e.getMessage());
            System.exit(1);
        }
    }

    private static void work(Arguments arguments) throws InterruptedException, ExecutionException {
        Workers.Result result = Workers.run(arguments, new Shop()::handle);
        if (result.requests() == arguments.requests()) {
            System.out.println("checksum: " + Long.toHexString(result.checksum()));
        }
        printThroughput(result);
    }

    private static void sendLoad(Arguments arguments, URL url) throws InterruptedException, ExecutionException {
        long[] nanos = new long[(int) arguments.requests()];
        Workers.Result result = Workers.run(arguments, request -> {
            long start = System.nanoTime();
            try (InputStream answer = url.openConnection(Proxy.NO_PROXY).getInputStream()) {
                answer.readAllBytes();
            }
            nanos[(int) request] = System.nanoTime() - start;
            return 0;
        });
        int sent = (int) result.requests();
        Arrays.sort(nanos, 0, sent);
        printThroughput(result);
        System.out.printf(Locale.ROOT, "p99: %.3f ms%n", nanos[(int) Math.ceil(sent * 0.99) - 1] / 1e6);
    }

    private static void printThroughput(Workers.Result result) {
        System.out.println("throughput: " + result.perSecond() + " requests/s");
    }
}
