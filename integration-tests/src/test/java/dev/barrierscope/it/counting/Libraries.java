package dev.barrierscope.it.counting;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Prints results that depend on a good part of H2 and Jackson. */
final class Libraries {
    record Order(long id, String customer, List<Integer> quantities, Map<String, Double> prices) {}

    private Libraries() {}

    public static void main(String[] args) throws Exception {
        System.out.println(h2(5_000));
        System.out.println(jackson());
    }

    static String h2(int rows) throws SQLException {
        try (Connection db = DriverManager.getConnection("jdbc:h2:mem:");
                Statement sql = db.createStatement()) {
            sql.execute("create table t(id int primary key, k int, v varchar(40)); create index on t(k)");
            try (PreparedStatement insert = db.prepareStatement("insert into t values(?, ?, ?)")) {
                for (int i = 0; i < rows; i++) {
                    insert.setInt(1, i);
                    insert.setInt(2, i * 31 % 50);
                    insert.setString(3, "value" + i);
                    insert.execute();
                }
            }
            sql.execute("update t set v = upper(v) where mod(id, 3) = 0; delete from t where mod(id, 7) = 0");
            StringBuilder result = new StringBuilder();
            try (ResultSet groups =
                    sql.executeQuery("select k, count(*), max(v), sum(id) from t group by k order by k")) {
                while (groups.next()) {
                    result.append(groups.getInt(2))
                            .append(groups.getString(3))
                            .append(groups.getLong(4))
                            .append(' ');
                }
            }
            return result.toString();
        }
    }

    private static long jackson() throws IOException {
        ObjectMapper json = new ObjectMapper();
        long hash = 0;
        for (int i = 0; i < 3_000; i++) {
            Order order = new Order(
                    i, "customer \"" + i, List.of(i, i % 7), new TreeMap<>(Map.of("net", i / 8.0, "tax", 0.19)));
            String text = json.writeValueAsString(order);
            hash = hash * 31
                    + json.readValue(text, Order.class).toString().hashCode()
                    + json.readTree(text).toString().hashCode();
        }
        return hash;
    }
}
