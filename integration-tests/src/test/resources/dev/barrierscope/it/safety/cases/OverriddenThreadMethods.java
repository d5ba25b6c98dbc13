// Guards: no overridable method of a thread or its group is called on the program's behalf.
// counts: OverriddenThreadMethods$Telling
public class OverriddenThreadMethods {
    static class Telling extends Thread {
        static Object shared;

        Telling(ThreadGroup group) { super(group, "telling"); }

        static <T> T tell(String method, T result) {
            System.out.println(method + " was called");
            return result;
        }

        @SuppressWarnings("deprecation") @Override public long getId() { return tell("getId", 1L); }
        @Override public State getState() { return tell("getState", State.TERMINATED); }
        @Override public int hashCode() { return tell("hashCode", 0); }
        @Override public boolean equals(Object other) { return tell("equals", true); }
        @Override public String toString() { return tell("toString", ""); }
        @Override public boolean isInterrupted() { return tell("isInterrupted", false); }
        @Override public ClassLoader getContextClassLoader() { return tell("getContextClassLoader", null); }
        @Override public StackTraceElement[] getStackTrace() { return tell("getStackTrace", null); }

        @Override public void run() {
            for (int i = 0; i < 200_000; i++) shared = new int[16];
        }
    }

    public static void main(String[] args) throws Exception {
        ThreadGroup group = new ThreadGroup("telling") {
            @Override public int activeCount() { return Telling.tell("activeCount", 0); }
            @Override public int hashCode() { return Telling.tell("the group's hashCode", 0); }
        };
        for (int i = 0; i < 3; i++) {
            Thread thread = new Telling(group);
            thread.start();
            thread.join();
        }
        System.out.println("done");
    }
}
