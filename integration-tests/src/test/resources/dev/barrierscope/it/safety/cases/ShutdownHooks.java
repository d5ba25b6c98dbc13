// Guards: shutdown hooks can still load classes, allocate and print, and the exit code stays 7.
// counts: ShutdownHooks$FirstUsedDuringShutdown
import java.util.concurrent.CountDownLatch;

public class ShutdownHooks {
    static class FirstUsedDuringShutdown {
        static FirstUsedDuringShutdown head;
        FirstUsedDuringShutdown next;
        Object[] cells = new Object[8];

        static int build(int count) {
            for (int i = 0; i < count; i++) {
                FirstUsedDuringShutdown node = new FirstUsedDuringShutdown();
                node.cells[i & 7] = node.next = head;
                head = node;
            }
            int length = 0;
            for (FirstUsedDuringShutdown node = head; node != null; node = node.next) length++;
            return length;
        }
    }

    public static void main(String[] args) {
        CountDownLatch firstDone = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                Thread.sleep(300); // lets other hooks finish first
                System.out.println("first hook: " + FirstUsedDuringShutdown.build(50_000));
            } catch (InterruptedException e) {
                System.out.println("first hook interrupted");
            } finally {
                firstDone.countDown();
            }
        }));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                firstDone.await();
                Thread helper = new Thread(() -> System.out.println("helper thread: " + FirstUsedDuringShutdown.build(10)));
                helper.start();
                helper.join();
            } catch (InterruptedException e) {
                System.out.println("second hook interrupted");
            }
        }));
        System.out.println("exiting");
        System.exit(7);
    }
}
