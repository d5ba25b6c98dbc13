package dev.barrierscope.it.safety;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs H2 on 500 threads, and prints the memory in use while they are all alive. Argument: rounds for each thread. */
public final class DatabaseThreads {
    private static final int THREADS = 500;

    /** H2 refuses more than 255 open transactions. */
    private static final Semaphore TURNS = new Semaphore(100);

    private DatabaseThreads() {}

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        try (Connection first = connect();
                Statement sql = first.createStatement()) {
            sql.execute("create table orders(id int primary key, customer int, note varchar)");
            sql.execute("create index on orders(customer)");
            List<Future<Integer>> results = new ArrayList<>();
            for (int i = 0; i < THREADS; i++) {
                int customer = i;
                results.add(pool.submit(() -> order(customer, Integer.parseInt(args[0]))));
            }
            int rows = 0;
            for (Future<Integer> result : results) {
                rows += result.get();
            }
            Steps.pause("rows " + rows);
            System.out.println("heap " + Steps.liveHeap());
            Matcher resident =
                    Pattern.compile("VmRSS:\\s*(\\d+)").matcher(Files.readString(Path.of("/proc/self/status")));
            System.out.println("resident " + (resident.find() ? Long.parseLong(resident.group(1)) * 1024 : -1));
        } finally {
            pool.shutdown();
        }
    }

    private static int order(int customer, int rounds) throws SQLException {
        TURNS.acquireUninterruptibly();
        try (Connection connection = connect();
                Statement sql = connection.createStatement()) {
            for (int i = 0; i < rounds; i++) {
                int id = customer * rounds + i;
                sql.execute("insert into orders values(" + id + ", " + customer + ", 'new')");
                sql.execute("update orders set note = upper(note) || id where id = " + id);
            }
            try (ResultSet rows =
                    sql.executeQuery("select count(distinct note) from orders where customer = " + customer)) {
                return rows.next() ? rows.getInt(1) : 0;
            }
        } finally {
            TURNS.release();
        }
    }

    private static Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:h2:mem:shop;LOCK_TIMEOUT=240000");
    }
}
