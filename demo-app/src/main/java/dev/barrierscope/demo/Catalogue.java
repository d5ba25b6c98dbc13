package dev.barrierscope.demo;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The long-lived cache. A refresh stores a young object into an old one, which is what write barriers look for. */
final class Catalogue {
    static final int SIZE = 40_000;

    private final Map<Integer, Product> products = new ConcurrentHashMap<>();

    Product find(int id) {
        return products.computeIfAbsent(id, Product::load);
    }

    void refresh(int id) {
        products.put(id, Product.load(id));
    }
}
