package dev.barrierscope.it.attach;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Loads classes and starts threads until a line arrives. Then each thread runs its own copy of a class once. */
public final class Busy {
    private static final int MOST = 1_500;
    private static final CountDownLatch GO = new CountDownLatch(1);

    private Busy() {}

    public static final class Task implements Runnable {
        static Object last;

        @Override
        public void run() {
            last = this;
        }
    }

    /** Loaded without its {@link Missing}, so the JVM cannot verify it, and refuses to retransform it. */
    public static final class Broken {
        static Runnable last;

        static Thread cast(Missing missing) {
            last = missing;
            return missing;
        }
    }

    static final class Missing extends Thread {}

    private static final class Loader extends ClassLoader {
        Loader() {
            super(null);
        }

        Class<?> define(String name) throws IOException {
            try (InputStream in = Busy.class.getResourceAsStream("Busy$" + name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(null, bytes, 0, bytes.length);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Class<?> broken = new Loader().define("Broken");
        List<Thread> threads = new ArrayList<>();
        System.out.println("ready");
        while (System.in.available() == 0 && threads.size() < MOST) {
            Runnable task =
                    (Runnable) new Loader().define("Task").getConstructor().newInstance();
            Thread thread = new Thread(() -> awaitAndRun(task));
            thread.start();
            threads.add(thread);
            Thread.sleep(3);
        }
        System.in.read();
        GO.countDown();
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println("ran " + threads.size() + " beside " + broken.getName());
    }

    private static void awaitAndRun(Runnable task) {
        try {
            GO.await();
            task.run();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
