package dev.barrierscope.model;

import java.util.Locale;

/** What a site does. */
public enum Op {
    GETFIELD,
    PUTFIELD,
    GETSTATIC,
    PUTSTATIC,
    ARRAYLOAD,
    ARRAYSTORE,
    HANDLELOAD,
    HANDLESTORE,
    /** Counts reference elements copied, not calls. */
    ARRAYCOPY,
    NEW,
    NEWARRAY,
    CLONE;

    private final String shown = name().toLowerCase(Locale.ROOT);

    public boolean isLoad() {
        return this == GETFIELD || this == GETSTATIC || this == ARRAYLOAD || this == HANDLELOAD;
    }

    /** Whether it stores one value; bulk copies take other barriers. */
    public boolean isStore() {
        return this == PUTFIELD || this == PUTSTATIC || this == ARRAYSTORE || this == HANDLESTORE;
    }

    public boolean isAllocation() {
        return this == NEW || this == NEWARRAY || this == CLONE;
    }

    @Override
    public String toString() {
        return shown;
    }
}
