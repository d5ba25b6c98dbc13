package dev.barrierscope.overhead.workloads;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Small programs in which nearly all of the time goes to one kind of code. */
final class Kernels {
    private static final int SIDE = 128;

    private record Sale(int shop, String item, long cents) {}

    private final Map<Integer, Sale> cache = new ConcurrentHashMap<>();
    private final List<Sale> sales =
            IntStream.range(0, 50_000).mapToObj(Kernels::sale).toList();
    private final double[][] left = matrix(3);
    private final double[][] right = matrix(5);
    private final double[][] product = new double[SIDE][SIDE];

    /** Reads and replaces entries that another thread does too. */
    long cache() {
        SplittableRandom random = new SplittableRandom(1);
        long sum = 0;
        for (int i = 0; i < 100_000; i++) {
            int key = random.nextInt(20_000);
            if (i % 10 == 0) {
                cache.put(key, sale(key));
            }
            sum += cache.computeIfAbsent(key, Kernels::sale).cents();
        }
        return sum;
    }

    /** The worst case: the innermost loop loads rows from fields, and without probes it is vectorized. */
    long numeric() {
        for (int i = 0; i < SIDE; i++) {
            for (int k = 0; k < SIDE; k++) {
                for (int j = 0; j < SIDE; j++) {
                    product[i][j] = (k == 0 ? 0 : product[i][j]) + left[i][k] * right[k][j];
                }
            }
        }
        return (long) product[SIDE / 2][SIDE / 3];
    }

    long streams() {
        return sales.stream()
                .filter(sale -> sale.cents() % 3 != 0)
                .collect(Collectors.groupingBy(Sale::item, Collectors.summingLong(Sale::cents)))
                .entrySet()
                .stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(100)
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    @SuppressWarnings("ThreadPriorityCheck") // Yielding is what moves a virtual thread between carriers.
    static long virtualThreads() throws Exception {
        ExecutorService threads = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        List<Callable<Long>> tasks = new ArrayList<>();
        for (int task = 0; task < 2_000; task++) {
            int first = task;
            tasks.add(() -> {
                List<Sale> basket = new ArrayList<>();
                for (int i = 0; i < 100; i++) {
                    basket.add(sale(first + i));
                    if (i % 25 == 0) {
                        Thread.yield();
                    }
                }
                return basket.stream().mapToLong(Sale::cents).sum();
            });
        }
        long sum = 0;
        for (Future<Long> result : threads.invokeAll(tasks)) {
            sum += result.get();
        }
        threads.shutdown();
        return sum;
    }

    private static Sale sale(int number) {
        return new Sale(number % 50, "item" + number % 3_000, number * 31L % 10_000);
    }

    private static double[][] matrix(int step) {
        return IntStream.range(0, SIDE)
                .mapToObj(row -> IntStream.range(0, SIDE)
                        .mapToDouble(column -> (row * step + column) % 17)
                        .toArray())
                .toArray(double[][]::new);
    }
}
