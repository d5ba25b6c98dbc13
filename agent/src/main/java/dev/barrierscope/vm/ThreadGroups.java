package dev.barrierscope.vm;

/** The JVM's tree of thread groups. */
public final class ThreadGroups {
    private ThreadGroups() {}

    /** The group that holds every platform thread. */
    public static ThreadGroup root() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }
}
