package dev.barrierscope.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Aligned text, with a row for each item. A column without any figure is left out. */
final class Table<T> {
    private final List<T> items;
    private final List<StringBuilder> lines = new ArrayList<>();

    Table(List<T> items, Function<T, String> name) {
        this.items = items;
        int width = items.stream().map(name).mapToInt(String::length).max().orElse(0);
        lines.add(new StringBuilder(" ".repeat(width)));
        items.stream()
                .map(name)
                .forEach(text -> lines.add(new StringBuilder(text + " ".repeat(width - text.length()))));
    }

    Table<T> column(String heading, Function<T, @Nullable String> cell) {
        List<String> cells = new ArrayList<>(List.of(heading));
        boolean any = false;
        for (T item : items) {
            String text = cell.apply(item);
            any |= text != null;
            cells.add(text == null ? "-" : text);
        }
        int width = cells.stream().mapToInt(String::length).max().orElseThrow() + 2;
        for (int i = 0; any && i < cells.size(); i++) {
            lines.get(i).append(" ".repeat(width - cells.get(i).length())).append(cells.get(i));
        }
        return this;
    }

    /** None if there is no column. */
    List<String> lines() {
        return lines.get(0).toString().isBlank()
                ? List.of()
                : lines.stream().map(StringBuilder::toString).toList();
    }
}
