// Guards: the JVM ends at once although the exiting thread holds locks that starting a thread or loading a class takes.
public class ExitHoldingLocks {
    static Object last;

    public static void main(String[] args) {
        last = System.getProperty("java.net.preferIPv4Stack"); // Mentioned and never set, so the outputs are waiting.
        synchronized (Thread.class) {
            synchronized (ClassLoader.getSystemClassLoader()) {
                synchronized (System.getProperties()) {
                    System.out.println("leaving");
                    System.exit(3);
                }
            }
        }
    }
}
