package dev.barrierscope.demo;

/** What the catalogue caches. Its contents follow from its id, so a reloaded product equals the one it replaces. */
@SuppressWarnings("ArrayRecordComponent") // products are never compared, and the array gives array barriers
record Product(int id, String name, long cents, String[] tags) {
    private static final String[] TAGS = {"garden", "kitchen", "office", "outdoor", "sale", "tools", "toys"};

    static Product load(int id) {
        String[] tags = new String[1 + id % 4];
        for (int i = 0; i < tags.length; i++) {
            tags[i] = TAGS[(id / (i + 1)) % TAGS.length] + "-" + id % 50;
        }
        return new Product(id, "Product " + id, 99 + id * 37L % 20_000, tags);
    }
}
