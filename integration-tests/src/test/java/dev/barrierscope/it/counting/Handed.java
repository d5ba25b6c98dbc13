package dev.barrierscope.it.counting;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;

/** Usage: platform|virtual. One thread has code compiled for itself, and then others of that kind run it too. */
final class Handed {
    static final int ALONE = 200_000;
    static final int TOGETHER = 20_000_000;

    static volatile Object kept;

    Object field = this;

    public static void main(String[] args) throws Exception {
        ThreadFactory others = args[0].equals("platform")
                ? Executors.defaultThreadFactory()
                : (ThreadFactory) Class.forName("java.lang.Thread$Builder")
                        .getMethod("factory")
                        .invoke(Thread.class.getMethod("ofVirtual").invoke(null));
        joinTheFirst(others);
        for (ThreadFactory factory : List.of(Executors.defaultThreadFactory(), others)) {
            Thread inTurn = factory.newThread(() -> repeatInherited(ALONE));
            inTurn.start();
            inTurn.join();
        }

        Thread host = new Thread(() -> serve(false));
        host.setDaemon(true);
        host.start();
        WeakReference<ClassLoader> loader = serveAsGuest();
        // HotSpot itself lets go of a thread only some time after join has returned.
        for (int attempt = 0; attempt < 200 && !loader.refersTo(null); attempt++) {
            System.gc();
            Thread.sleep(25);
        }
        System.out.println(loader.refersTo(null) ? "released" : "leaked");
    }

    private static void joinTheFirst(ThreadFactory others) throws InterruptedException {
        CountDownLatch compiled = new CountDownLatch(1);
        Thread first = new Thread(() -> {
            repeatJoined(ALONE);
            compiled.countDown();
            repeatJoined(TOGETHER);
        });
        first.start();
        compiled.await();
        Thread second = others.newThread(() -> repeatJoined(TOGETHER));
        second.start();
        first.join();
        second.join();
    }

    private static WeakReference<ClassLoader> serveAsGuest() throws InterruptedException {
        Thread guest = new Thread(() -> serve(true));
        ClassLoader loader = new ClassLoader() {};
        guest.setContextClassLoader(loader);
        guest.start();
        guest.join();
        return new WeakReference<>(loader);
    }

    /** The host stays for ever in compiled code that has a probe which only the guest has run. */
    private static void serve(boolean asGuest) {
        for (int round = 0; round < TOGETHER || !asGuest; round++) {
            Thread.onSpinWait();
            if (asGuest) {
                kept = "guest";
            }
        }
    }

    private static void repeatJoined(int times) {
        Handed holder = new Handed();
        for (int i = 0; i < times; i++) {
            joined(holder);
        }
    }

    private static void joined(Handed holder) {
        holder.field = new byte[8]; // @ joined
    }

    private static void repeatInherited(int times) {
        Handed holder = new Handed();
        for (int i = 0; i < times; i++) {
            kept = holder.field; // @ inherited
        }
    }
}
