package dev.barrierscope.stub.misc;

/** A thread-local that hears of the end of each thread that has set it, on that thread. */
public class TerminatingThreadLocal<T> extends ThreadLocal<T> {
    protected void threadTerminated(T value) {}
}
