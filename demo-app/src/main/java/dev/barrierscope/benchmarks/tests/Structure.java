package dev.barrierscope.benchmarks.tests;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A live structure of a fixed number of elements, which can be replaced one at a time. */
abstract class Structure {
    final Dice dice = new Dice();

    static Structure of(String shape, int size) {
        if (size < 2) {
            throw new IllegalArgumentException("a structure needs at least 2 elements");
        }
        return switch (shape) {
            case "array" -> new Array(size);
            case "linkedlist" -> new Ring(size);
            case "tree" -> new Tree(size);
            case "hashmap" -> new Table(size);
            default -> throw new IllegalArgumentException("unknown shape " + shape);
        };
    }

    /** Puts a new element in the place of an existing one. */
    abstract void replaceOne();

    /** Counts the elements that are reachable. */
    abstract int size();

    private static final class Array extends Structure {
        private final Object[] elements;

        Array(int size) {
            elements = new Object[size];
            Arrays.setAll(elements, i -> new Object());
        }

        @Override
        void replaceOne() {
            Object[] all = elements;
            all[dice.below(all.length)] = new Object();
        }

        @Override
        int size() {
            return (int) Arrays.stream(elements).filter(e -> e != null).count();
        }
    }

    /** A singly linked list whose last link leads to its first. */
    private static final class Ring extends Structure {
        private Link cursor = new Link();

        private static final class Link {
            Link next;

            Link() {
                next = this;
            }

            Link(Link next) {
                this.next = next;
            }
        }

        Ring(int size) {
            for (int i = 1; i < size; i++) {
                cursor.next = new Link(cursor.next);
            }
        }

        /** Replaces every second link, so that new links hang on old ones. */
        @Override
        void replaceOne() {
            Link kept = cursor;
            Link following = kept.next.next;
            kept.next = new Link(following);
            cursor = following;
        }

        @Override
        @SuppressWarnings("ReferenceEquality") // The walk ends where it began.
        int size() {
            int size = 1;
            for (Link link = cursor.next; link != cursor; link = link.next) {
                size++;
            }
            return size;
        }
    }

    /** A balanced binary tree, in which a node with one child has it on the left. */
    private static final class Tree extends Structure {
        private final Node root;

        private static final class Node {
            @Nullable
            Node left;

            @Nullable
            Node right;
        }

        Tree(int size) {
            root = grow(size);
        }

        private static Node grow(int size) {
            Node node = new Node();
            node.left = size < 2 ? null : grow(size / 2);
            node.right = size < 3 ? null : grow((size - 1) / 2);
            return node;
        }

        /** Replaces a random leaf. */
        @Override
        void replaceOne() {
            for (Node parent = root; ; ) {
                boolean goRight = parent.right != null && dice.below(2) == 0;
                Node child = goRight ? parent.right : parent.left;
                if (child != null && child.left != null) {
                    parent = child;
                } else if (goRight) {
                    parent.right = new Node();
                    return;
                } else {
                    parent.left = new Node();
                    return;
                }
            }
        }

        @Override
        int size() {
            return count(root);
        }

        private static int count(@Nullable Node node) {
            return node == null ? 0 : 1 + count(node.left) + count(node.right);
        }
    }

    private static final class Table extends Structure {
        private final Map<Integer, Object> entries = new HashMap<>();

        Table(int size) {
            for (int i = 0; i < size; i++) {
                entries.put(i, new Object());
            }
        }

        @Override
        void replaceOne() {
            entries.put(dice.below(entries.size()), new Object());
        }

        @Override
        int size() {
            return entries.size();
        }
    }
}
