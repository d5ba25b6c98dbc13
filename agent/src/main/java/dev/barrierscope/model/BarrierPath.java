package dev.barrierscope.model;

import java.util.Locale;

/** The branches of the collectors' barriers, in the order in which each barrier tests them. */
public enum BarrierPath {
    SATB_INACTIVE,
    SATB_NULL,
    SATB_ENQUEUE,
    SATB_BUFFER_FULL,
    CARD_SAME_REGION,
    CARD_NULL,
    CARD_YOUNG,
    CARD_DIRTY,
    CARD_ENQUEUE,
    CARD_BUFFER_FULL,
    CARD_MARK,
    LOAD_FAST,
    LOAD_SLOW,
    STORE_FAST,
    STORE_SLOW;

    private final String shown = name().toLowerCase(Locale.ROOT);

    /** Whether the path hands work to the collector, where the others only test and move on. */
    public boolean isSlow() {
        return this == SATB_ENQUEUE || this == CARD_ENQUEUE || callsRuntime();
    }

    /** Whether the path leaves compiled code, and so takes long enough to be timed singly. */
    public boolean callsRuntime() {
        return this == SATB_BUFFER_FULL || this == CARD_BUFFER_FULL || this == LOAD_SLOW || this == STORE_SLOW;
    }

    @Override
    public String toString() {
        return shown;
    }
}
