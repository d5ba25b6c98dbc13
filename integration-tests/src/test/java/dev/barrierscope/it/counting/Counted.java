package dev.barrierscope.it.counting;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.concurrent.locks.LockSupport;

/**
 * Usage: THREADS ROUNDS platform|virtual. Each comment gives the line's counts for one round, as {@code op[/type][=n]};
 * the type is {@code reference} unless the op allocates.
 */
final class Counted {
    static final class Work implements Cloneable {
        private static final VarHandle NEXT = Handles.next();
        private static final VarHandle NUMBER = Handles.number();
        private static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(Object[].class);
        private static final AtomicReferenceFieldUpdater<Work, Object> LATEST =
                AtomicReferenceFieldUpdater.newUpdater(Work.class, Object.class, "latest");

        final RuntimeException refusal = new IllegalStateException();

        static Object shared;
        static long total;

        Work next;
        volatile Object latest;
        int number;
        double weight;

        void round(Object[] cells, boolean[] flags, byte[] bytes) {
            fields();
            arrays(cells, flags, bytes);
            allocations(cells);
            copies(cells, bytes);
            handles(cells);
            branches();
            throwing();
        }

        void fields() {
            next = this; // @ putfield
            next.next.latest = next; // @ getfield=3 putfield
            shared = latest; // @ getfield putstatic
            latest = shared; // @ getstatic putfield
            number++; // @ getfield/int putfield/int
            weight = (double) total++; // @ getstatic/long putstatic/long putfield/double
        }

        void arrays(Object[] cells, boolean[] flags, byte[] bytes) {
            cells[0] = cells[1]; // @ arrayload arraystore
            flags[0] = !flags[1]; // @ arrayload/boolean arraystore/boolean
            bytes[0] = bytes[1]; // @ arrayload/byte arraystore/byte
        }

        void allocations(Object[] cells) {
            cells[2] = new Object(); // @ new arraystore
            int[] removable = {1, 2}; // @ newarray arraystore/int=2
            cells[3] = new String[removable[1]]; // @ arrayload/int newarray arraystore
            cells[3] = new long[2][3]; // @ newarray arraystore
        }

        void copies(Object[] cells, byte[] bytes) {
            System.arraycopy(cells, 0, cells, 1, 3); // @ arraycopy=3
            System.arraycopy(bytes, 0, bytes, 1, 3);
            latest = cells.clone(); // @ clone arraycopy=8 putfield
            latest = bytes.clone(); // @ clone putfield
            latest = Arrays.copyOf(cells, 5); // @ newarray arraycopy=5 putfield
            latest = Arrays.copyOf(cells, 20, Object[].class); // @ newarray arraycopy=8 putfield
            latest = Arrays.copyOfRange(cells, 6, 12); // @ newarray arraycopy=2 putfield
            latest = Arrays.copyOfRange(bytes, 1, 3); // @ newarray putfield
            try {
                latest = null; // @ putfield
                latest = super.clone(); // @ clone putfield
                latest = null; // @ putfield
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }

        void handles(Object[] cells) {
            NEXT.setRelease(this, (Work) NEXT.getAcquire(this)); // @ getstatic=2 handleload handlestore
            NEXT.compareAndSet(this, this, this); // @ getstatic handlestore
            NUMBER.getAndAdd(this, (int) NUMBER.get(this)); // @ getstatic=2 handleload/int handlestore/int
            ELEMENT.setVolatile(cells, 4, ELEMENT.getVolatile(cells, 5)); // @ getstatic=2 handleload handlestore
            LATEST.lazySet(this, LATEST.get(this)); // @ getstatic=2 handleload handlestore
        }

        void branches() {
            for (int i = 0; i < 10; i++) {
                if (i % 5 == 0) {
                    next = this; // @ putfield=2
                } else if (next != null) { // @ getfield=8
                    latest = this; // @ putfield=8
                }
                switch (i) {
                    case 1, 2, 3 -> latest = next; // @ getfield=3 putfield=3
                    case 9 -> latest = null; // @ putfield
                    default -> Thread.onSpinWait();
                }
            }
            synchronized (this) {
                next = this; // @ putfield
            }
        }

        void throwing() {
            try {
                next = this; // @ putfield
                refuse();
                next = null;
            } catch (IllegalStateException e) {
                latest = e; // @ putfield
            }
        }

        private void refuse() {
            throw refusal; // @ getfield
        }
    }

    /** Its callee never returns, so what follows the call must not be counted. */
    static final class Stuck {
        Object before;
        Object after;

        void run(CountDownLatch arrived) {
            before = this; // @ stuck before
            arrived.countDown();
            forEver();
            after = this; // @ stuck after
        }

        static void forEver() {
            while (true) {
                LockSupport.park();
            }
        }
    }

    private static final class Handles {
        static VarHandle next() {
            return find("next", Work.class);
        }

        static VarHandle number() {
            return find("number", int.class);
        }

        private static VarHandle find(String name, Class<?> type) {
            try {
                return MethodHandles.lookup().findVarHandle(Work.class, name, type);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(name, e);
            }
        }
    }

    private Counted() {}

    @SuppressWarnings("ThreadPriorityCheck") // Yielding moves virtual threads between carriers.
    public static void main(String[] args) throws Exception {
        int rounds = Integer.parseInt(args[1]);
        Runnable task = () -> {
            Work work = new Work();
            Object[] cells = new Object[8];
            for (int i = 0; i < rounds; i++) {
                work.round(cells, new boolean[2], new byte[4]);
                if (i % 100 == 0) {
                    Thread.yield();
                }
            }
        };
        List<Thread> threads = new ArrayList<>();
        for (int i = Integer.parseInt(args[0]); i > 0; i--) {
            threads.add(args[2].equals("virtual") ? startVirtual(task) : start(task));
        }
        for (Thread thread : threads) {
            thread.join();
        }
        CountDownLatch arrived = new CountDownLatch(1);
        start(() -> new Stuck().run(arrived));
        arrived.await();
    }

    private static Thread start(Runnable task) {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    private static Thread startVirtual(Runnable task) throws ReflectiveOperationException {
        return (Thread)
                Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task);
    }
}
