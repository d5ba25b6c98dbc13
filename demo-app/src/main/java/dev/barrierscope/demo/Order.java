package dev.barrierscope.demo;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A basket of products. Most die with their request. */
final class Order {
    private record Line(Product product, int quantity) {
        long cents() {
            return product.cents() * quantity;
        }
    }

    private final List<Line> lines = new ArrayList<>();

    void add(Product product, int quantity) {
        lines.add(new Line(product, quantity));
    }

    String invoice() {
        lines.sort(Comparator.comparingLong(Line::cents));
        Map<String, Long> centsByTag = new HashMap<>();
        StringBuilder text = new StringBuilder();
        for (Line line : lines) {
            text.append(line.quantity()).append(" x ").append(line.product().name());
            text.append(": ").append(line.cents()).append('\n');
            for (String tag : line.product().tags()) {
                centsByTag.merge(tag, line.cents(), Long::sum);
            }
        }
        return text.append(centsByTag.size()).append(" departments\n").toString();
    }
}
