package dev.barrierscope.it.attach;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A JVM to attach to. For each number on stdin it makes so many stores, and answers with a numbered line. */
public final class Service {
    static Object last;

    @Retention(RetentionPolicy.RUNTIME)
    @interface Column {
        String value();
    }

    /** The compiler always records the parameter names of a record's canonical constructor. */
    record Account(@Column("key") String owner, Object history) {}

    /** Has nothing to count, so the transformer has no other reason to return it. */
    record Plain(int amount) {}

    private Service() {}

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        int round = 0;
        for (String line = "0"; line != null && !line.isEmpty(); line = in.readLine()) {
            store(Integer.parseInt(line));
            System.out.println("round " + round++ + " " + metadata());
        }
    }

    static void store(int times) {
        for (int i = 0; i < times; i++) {
            last = new Account("owner", null);
        }
    }

    private static String metadata() {
        return List.of(Account.class.getDeclaredConstructors()[0].getParameters()) + " "
                + List.of(Plain.class.getDeclaredConstructors()[0].getParameters()) + " "
                + Account.class
                        .getRecordComponents()[0]
                        .getAnnotation(Column.class)
                        .value();
    }
}
