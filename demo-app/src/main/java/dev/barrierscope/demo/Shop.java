package dev.barrierscope.demo;

import java.util.Arrays;
import java.util.SplittableRandom;

/** The work behind a request. The answer depends only on the request's number, whatever the other threads do. */
final class Shop {
    private static final int REQUESTS_PER_REFRESH = 8;
    private static final int REQUESTS_PER_PURCHASE = 4;
    private static final int REQUESTS_PER_REPORT = 2_000;

    private final Catalogue catalogue = new Catalogue();
    private final Customer[] customers = new Customer[5_000];

    Shop() {
        Arrays.setAll(customers, i -> new Customer());
    }

    long handle(long request) {
        SplittableRandom random = new SplittableRandom(request);
        if (request % REQUESTS_PER_REPORT == 0) {
            return priceReport(random);
        }
        if (request % REQUESTS_PER_REFRESH == 0) {
            catalogue.refresh(random.nextInt(Catalogue.SIZE));
        }
        Order order = new Order();
        for (int lines = random.nextInt(1, 8); lines > 0; lines--) {
            order.add(catalogue.find(popularProduct(random)), random.nextInt(1, 5));
        }
        String invoice = order.invoice();
        if (random.nextInt(REQUESTS_PER_PURCHASE) == 0) {
            customers[random.nextInt(customers.length)].remember(order);
        }
        return invoice.hashCode();
    }

    /** Takes an array of 64 KB to 1 MB, which often does not fit the thread's TLAB. */
    private long priceReport(SplittableRandom random) {
        long[] revenueByPrice = new long[8_192 << random.nextInt(5)];
        for (int i = 0; i < 200; i++) {
            long cents = catalogue.find(popularProduct(random)).cents();
            revenueByPrice[(int) (cents % revenueByPrice.length)] += cents;
        }
        return Arrays.hashCode(revenueByPrice);
    }

    /** Low ids are asked for far more often than high ones. */
    private static int popularProduct(SplittableRandom random) {
        double rank = random.nextDouble();
        return (int) (rank * rank * rank * Catalogue.SIZE);
    }
}
