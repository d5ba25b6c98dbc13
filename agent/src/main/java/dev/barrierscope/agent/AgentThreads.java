package dev.barrierscope.agent;

/** Makes the agent's threads: daemons in a group outside the application's, whose work is never counted. */
final class AgentThreads {
    static final ThreadGroup GROUP = new ThreadGroup(root(), "barrierscope") {
        @Override
        public void uncaughtException(Thread thread, Throwable failure) {
            // The application's default handler may end the JVM.
            Console.print("internal error on " + thread.getName() + ": " + failure);
        }
    };

    private AgentThreads() {}

    static Thread start(String name, Runnable task) {
        Thread thread = new Thread(GROUP, task, name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(AgentThreads.class.getClassLoader());
        thread.start();
        return thread;
    }

    private static ThreadGroup root() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }
}
