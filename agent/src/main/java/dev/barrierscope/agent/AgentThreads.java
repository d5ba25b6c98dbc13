package dev.barrierscope.agent;

import dev.barrierscope.vm.ThreadGroups;
import java.security.AccessController;
import java.security.PrivilegedAction;

/** Makes the agent's threads: daemons in a group outside the application's, whose work is never counted. */
final class AgentThreads {
    static final boolean JDK_HAS_SECURITY_MANAGER = Runtime.version().feature() < 24;

    private static final ThreadGroup GROUP = new ThreadGroup(ThreadGroups.root(), "barrierscope") {
        @Override
        public void uncaughtException(Thread thread, Throwable failure) {
            // The application's default handler may end the JVM.
            Console.print("internal error on " + thread.getName() + ": " + failure);
        }
    };

    private AgentThreads() {}

    static Thread start(String name, Runnable task) {
        Thread thread = new Thread(GROUP, new Privileged(task), name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(AgentThreads.class.getClassLoader());
        thread.start();
        return thread;
    }

    /** Does the agent's work on behalf of an application thread, which meanwhile runs nothing that has probes. */
    static void runAndWait(Runnable task) {
        Thread thread = start("barrierscope-call", task);
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** A thread inherits the permissions of its creator's stack, on which the launcher has none. */
    @SuppressWarnings("removal") // Needed for as long as a supported JDK has a security manager.
    private record Privileged(Runnable task) implements Runnable {
        @Override
        public void run() {
            if (!JDK_HAS_SECURITY_MANAGER) {
                task.run();
                return;
            }
            AccessController.doPrivileged(new PrivilegedAction<Boolean>() {
                @Override
                public Boolean run() {
                    task.run();
                    return true;
                }
            });
        }
    }
}
