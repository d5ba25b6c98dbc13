package dev.barrierscope.options;

/** What is counted; each level adds to the one before. */
public enum CountLevel {
    NONE,
    ALLOCATIONS,
    STORES,
    REFERENCES,
    ALL;

    public boolean covers(CountLevel other) {
        return compareTo(other) >= 0;
    }
}
