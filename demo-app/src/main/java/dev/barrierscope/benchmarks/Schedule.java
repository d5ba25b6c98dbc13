package dev.barrierscope.benchmarks;

/** How each case is run. Tests that make garbage take iterations twice as long, to see several collections. */
record Schedule(int forks, int warmups, int iterations, int iterationMillis, String heap, boolean explain) {
    /** A guess at starting a JVM and building its state; the progress line corrects it as it goes. */
    private static final int START_MILLIS = 500;

    int iterationMillis(Experiment test) {
        return test.allocates() ? 2 * iterationMillis : iterationMillis;
    }

    long expectedMillis(Experiment test) {
        return (forks + (explain ? 1 : 0)) * (START_MILLIS + (long) (warmups + iterations) * iterationMillis(test));
    }
}
