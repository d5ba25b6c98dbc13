package dev.barrierscope.benchmarks;

import java.util.List;

/**
 * Something that a test varies.
 *
 * @param quickValues those that {@code --quick} keeps
 */
record Dimension(String name, Kind kind, List<String> values, List<String> quickValues) {
    /** Where a value goes. */
    enum Kind {
        /** The JMH parameter of that name, a whole number. */
        PARAMETER,
        THREADS,
        /** The flags that select the interpreter or one compiler. */
        JIT,
        /** The end of the benchmark method's name. */
        METHOD
    }

    /** Values are separated by spaces, and a star marks those for {@code --quick}. */
    static Dimension of(String name, Kind kind, String values) {
        List<String> all = List.of(values.split(" ", -1));
        return new Dimension(
                name,
                kind,
                all.stream().map(v -> v.replace("*", "")).distinct().toList(),
                all.stream()
                        .filter(v -> v.endsWith("*"))
                        .map(v -> v.replace("*", ""))
                        .distinct()
                        .toList());
    }

    /** A value as the user typed it, in the form that the benchmark takes. */
    String check(String typed) {
        String value = typed.strip();
        if (kind == Kind.PARAMETER || kind == Kind.THREADS) {
            if (!value.matches(kind == Kind.THREADS ? "[1-9]\\d{0,3}" : "\\d{1,9}")) {
                throw new IllegalArgumentException("wrong " + name + " '" + typed + "': use a whole number");
            }
            return value;
        }
        return values.stream()
                .filter(value::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "wrong " + name + " '" + typed + "': use " + String.join(", ", values)));
    }
}
