package dev.barrierscope.it.export;

import dev.barrierscope.it.support.Child;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.logging.LogManager;

/** For each line of input, stores a known number of new arrays and collects. At the end it picks its LogManager. */
public final class Churn {
    static final int STORES = 200_000;

    static Object kept;

    public static final class OwnLogManager extends LogManager {}

    private Churn() {}

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = in.readLine(); line != null && !line.equals("end"); line = in.readLine()) {
            churn();
            System.gc();
            System.out.println("done " + line);
        }
        System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
        System.out.println(LogManager.getLogManager().getClass().getSimpleName());
    }

    private static void churn() {
        for (int i = 0; i < STORES; i++) {
            kept = new byte[200];
        }
    }

    static void round(Child child, String name) {
        child.send(name);
        child.awaitStdout("done " + name);
    }
}
