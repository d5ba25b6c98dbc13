package dev.barrierscope.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** Serves the shop on loopback: {@code /ready} does nothing, and every other path does some work. */
final class ShopServer {
    /** Enough that the shop, and not HTTP, takes most of the time. */
    private static final int ORDERS_PER_CALL = 100;

    private ShopServer() {}

    /** Returns the URL. */
    @SuppressWarnings("AddressSelection") // a literal address is not resolved
    static String start(Shop shop, int port, int threads) throws IOException {
        // Otherwise every answer waits 40 ms for a delayed acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", port), 0);
        AtomicLong next = new AtomicLong();
        server.createContext("/ready", exchange -> answer(exchange, "ready"));
        server.createContext("/", exchange -> {
            long first = next.getAndAdd(ORDERS_PER_CALL);
            long checksum = 0;
            for (int i = 0; i < ORDERS_PER_CALL; i++) {
                checksum += shop.handle(first + i);
            }
            answer(exchange, Long.toHexString(checksum));
        });
        server.setExecutor(Executors.newFixedThreadPool(threads));
        server.start();
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    }

    private static void answer(HttpExchange exchange, String line) throws IOException {
        try (exchange) {
            byte[] body = (line + "\n").getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
