// Guards: the JVM ends when main returns; exit code 9 means it was still running 30 seconds later.
public class MainReturns {
    public static void main(String[] args) {
        Thread watchdog = new Thread(() -> {
            try {
                Thread.sleep(30_000);
            } catch (InterruptedException e) {
                return;
            }
            System.out.println("still running");
            Runtime.getRuntime().halt(9);
        }, "watchdog");
        watchdog.setDaemon(true);
        System.out.println("main is done");
        watchdog.start();
    }
}
