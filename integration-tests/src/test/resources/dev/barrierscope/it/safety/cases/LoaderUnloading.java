// Guards: discarded class loaders are collected, even though the thread that ran their code lives on.
// counts: LoaderUnloading$Deployed
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class LoaderUnloading {
    static class Disposable extends ClassLoader {
        Disposable() { super(LoaderUnloading.class.getClassLoader()); }
        Class<?> define(byte[] bytes) {
            return defineClass("LoaderUnloading$Deployed", bytes, 0, bytes.length, LoaderUnloading.class.getProtectionDomain());
        }
    }

    public static class Deployed implements Runnable {
        static Object shared;
        Object own;
        @Override public void run() {
            for (int i = 0; i < 2_000; i++) {
                Deployed[] cells = {new Deployed()};
                cells[0].own = this;
                shared = own = cells;
            }
        }
    }

    static WeakReference<ClassLoader> deploy(byte[] bytes, ExecutorService pool) throws Exception {
        Disposable loader = new Disposable();
        pool.submit((Runnable) loader.define(bytes).getConstructor().newInstance()).get();
        return new WeakReference<>(loader);
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes;
        try (InputStream in = LoaderUnloading.class.getResourceAsStream("/LoaderUnloading$Deployed.class")) {
            bytes = in.readAllBytes();
        }
        ExecutorService pool = Executors.newSingleThreadExecutor();
        try {
            List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
            for (int i = 0; i < 30; i++) loaders.add(deploy(bytes, pool));
            for (int attempt = 0; attempt < 15 && !loaders.isEmpty(); attempt++) {
                System.gc();
                Thread.sleep(30);
                loaders.removeIf(reference -> reference.refersTo(null));
            }
            System.out.println("loaders still held: " + loaders.size() + " of 30");
        } finally {
            pool.shutdown();
        }
    }
}
