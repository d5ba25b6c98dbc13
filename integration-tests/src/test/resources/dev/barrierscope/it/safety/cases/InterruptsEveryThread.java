// Guards: a program may interrupt every thread that it finds, and an exception that leaves main still gives exit code 1.
// counts: InterruptsEveryThread$Afterwards
public class InterruptsEveryThread {
    static class Afterwards {
        static Object shared = new Object[1];
    }

    public static void main(String[] args) throws Exception {
        for (int round = 0; round < 30; round++) {
            for (Thread thread : Thread.getAllStackTraces().keySet()) {
                if (thread != Thread.currentThread()) thread.interrupt();
            }
            Thread.sleep(20);
        }
        System.out.println("still here: " + (Afterwards.shared != null));
        throw new IllegalStateException("on purpose");
    }
}
