// Guards: once main has returned, its thread and that thread's context class loader can be collected.
import java.lang.ref.WeakReference;
import java.util.concurrent.locks.LockSupport;

public class MainThreadLeftAlone {
    public static void main(String[] args) {
        ClassLoader loader = new ClassLoader() {};
        WeakReference<ClassLoader> watch = new WeakReference<>(loader);
        Thread survivor = new Thread(() -> {
            for (int attempt = 0; attempt < 200 && !watch.refersTo(null); attempt++) {
                LockSupport.parkNanos(25_000_000);
                System.gc();
            }
            System.out.println("loader collected: " + watch.refersTo(null));
        });
        Thread.currentThread().setContextClassLoader(loader);
        survivor.start();
    }
}
