package dev.barrierscope.collect;

import dev.barrierscope.runtime.Tlab;
import dev.barrierscope.vm.Memory;
import java.util.HashMap;
import java.util.Map;

/** What the agent's threads have allocated, which must not pass for the program's allocation outside probed code. */
final class OwnAllocation {
    private final ThreadGroup group = Thread.currentThread().getThreadGroup();
    private Map<Thread, Long> seen = new HashMap<>();
    private long bytes;

    long bytes() {
        Thread[] threads = new Thread[group.activeCount() + 8];
        Map<Thread, Long> now = new HashMap<>();
        for (int i = group.enumerate(threads) - 1; i >= 0; i--) {
            Thread thread = threads[i];
            long before = seen.getOrDefault(thread, 0L);
            long allocated = Math.max(before, allocatedBy(thread));
            bytes += allocated - before;
            now.put(thread, allocated);
        }
        seen = now;
        return bytes;
    }

    private static long allocatedBy(Thread thread) {
        synchronized (thread) { // A thread takes its monitor before it frees its JavaThread.
            long address = Memory.javaThread(thread);
            return address == 0 ? 0 : Tlab.allocatedBy(address);
        }
    }
}
