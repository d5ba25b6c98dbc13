package dev.barrierscope.vm;

/** This JVM lacks something that a feature needs, or a check of it failed. The message is for users. */
public final class MissingSymbol extends Exception {
    private static final long serialVersionUID = 1;

    public MissingSymbol(String message) {
        super(message);
    }
}
