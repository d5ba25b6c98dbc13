// Guards: an exit in the first instant, by an interrupted thread that holds the lock of System.err, keeps its code.
public class ExitAtOnce {
    public static void main(String[] args) {
        System.out.println("leaving");
        Thread.currentThread().interrupt();
        synchronized (System.err) {
            System.exit(3);
        }
    }
}
