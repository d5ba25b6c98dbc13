package dev.barrierscope.overhead.workloads;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.mozilla.javascript.Context;

/** A database, a search index, JSON, and an interpreter. */
final class Libraries {
    private Libraries() {}

    static long h2() throws SQLException {
        try (Connection db = DriverManager.getConnection("jdbc:h2:mem:");
                Statement sql = db.createStatement()) {
            sql.execute("create table t(id int primary key, k int, v varchar(40)); create index on t(k)");
            PreparedStatement insert = db.prepareStatement("insert into t values(?,?,?)");
            for (int i = 0; i < 5000; i++) {
                insert.setInt(1, i);
                insert.setInt(2, i * 31 % 500);
                insert.setString(3, "value" + i);
                insert.execute();
            }
            PreparedStatement select = db.prepareStatement("select count(*), max(v) from t where k between ? and ?");
            long sum = 0;
            for (int i = 0; i < 500; i++) {
                select.setInt(1, i);
                select.setInt(2, i + 5);
                try (ResultSet rows = select.executeQuery()) {
                    rows.next();
                    sum += rows.getLong(1);
                }
            }
            return sum;
        }
    }

    private static final class Texts {
        static final List<String> ALL = new Random(1)
                .ints(2000)
                .mapToObj(seed -> {
                    StringBuilder text = new StringBuilder();
                    new Random(seed)
                            .doubles(60)
                            .forEach(x -> text.append('w')
                                    .append((int) (x * x * 3000))
                                    .append(' '));
                    return text.toString();
                })
                .toList();
    }

    static long lucene() throws IOException {
        ByteBuffersDirectory directory = new ByteBuffersDirectory();
        try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(new StandardAnalyzer()))) {
            for (String text : Texts.ALL) {
                writer.addDocument(List.of(new TextField("body", text, Field.Store.NO)));
            }
        }
        try (DirectoryReader reader = DirectoryReader.open(directory)) {
            IndexSearcher searcher = new IndexSearcher(reader);
            long sum = 0;
            for (int i = 0; i < 500; i++) {
                BooleanQuery.Builder query = new BooleanQuery.Builder();
                for (int word : new int[] {i, i % 7, i * 3}) {
                    query.add(new TermQuery(new Term("body", "w" + word)), BooleanClause.Occur.SHOULD);
                }
                sum += searcher.search(query.build(), 10).scoreDocs[0].doc;
            }
            return sum;
        }
    }

    public static class Order {
        public long id;
        public String customer = "";
        public List<Line> lines = new ArrayList<>();
    }

    public static class Line {
        public String sku = "";
        public int quantity;
        public boolean gift;
    }

    private static final class Json {
        static final ObjectMapper MAPPER = new ObjectMapper();
    }

    static long jackson() throws IOException {
        long sum = 0;
        for (int i = 0; i < 4000; i++) {
            Order order = new Order();
            order.id = i;
            order.customer = "customer" + i;
            for (int n = 0; n < 10; n++) {
                Line line = new Line();
                line.sku = "sku" + n;
                line.quantity = i + n;
                order.lines.add(line);
            }
            byte[] json = Json.MAPPER.writeValueAsBytes(order);
            sum += Json.MAPPER.readValue(json, Order.class).lines.size()
                    + Json.MAPPER.readTree(json).size();
        }
        return sum;
    }

    static long rhino() {
        try (Context js = Context.enter()) {
            js.setInterpretedMode(true);
            String script = "function tree(d){return d?{l:tree(d-1),r:tree(d-1)}:{}}"
                    + "function size(t){return t.l?1+size(t.l)+size(t.r):1} var s=0; for(var i=0;i<10;i++) s+=size(tree(11)); s";
            return ((Number) js.evaluateString(js.initStandardObjects(), script, "trees", 1, null)).longValue();
        }
    }
}
