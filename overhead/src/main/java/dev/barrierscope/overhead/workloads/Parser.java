package dev.barrierscope.overhead.workloads;

import java.util.Random;

/** A recursive-descent parser that builds a tree of an arithmetic expression, and evaluates it. */
final class Parser {
    private final String text = expression(new Random(1), 15);
    private int at;

    private interface Node {
        long value();
    }

    private record Literal(long value) implements Node {}

    private record Operation(char operator, Node left, Node right) implements Node {
        @Override
        public long value() {
            return operator == '+' ? left.value() + right.value() : left.value() * right.value() % 1_000_003;
        }
    }

    long run() {
        at = 0;
        return sum().value();
    }

    private Node sum() {
        Node node = product();
        while (accept('+')) {
            node = new Operation('+', node, product());
        }
        return node;
    }

    private Node product() {
        Node node = atom();
        while (accept('*')) {
            node = new Operation('*', node, atom());
        }
        return node;
    }

    private Node atom() {
        if (accept('(')) {
            Node inner = sum();
            accept(')');
            return inner;
        }
        int start = at;
        while (at < text.length() && Character.isDigit(text.charAt(at))) {
            at++;
        }
        return new Literal(Long.parseLong(text.substring(start, at)));
    }

    private boolean accept(char wanted) {
        boolean found = at < text.length() && text.charAt(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private static String expression(Random random, int depth) {
        if (depth == 0) {
            return Integer.toString(random.nextInt(100_000));
        }
        String inner =
                expression(random, depth - 1) + (random.nextBoolean() ? '+' : '*') + expression(random, depth - 1);
        return random.nextBoolean() ? "(" + inner + ")" : inner;
    }
}
