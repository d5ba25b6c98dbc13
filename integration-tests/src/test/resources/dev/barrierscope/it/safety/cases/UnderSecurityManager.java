// Guards: under a SecurityManager with the default policy, new classes and threads run and nothing else is denied on them.
// counts: UnderSecurityManager$Job
// jdk: 17
// flags: -Djava.security.manager=allow
import java.security.Permission;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

@SuppressWarnings("removal")
public class UnderSecurityManager {
    static final Set<String> DENIED = Collections.synchronizedSet(new TreeSet<>());

    static class Noting extends SecurityManager {
        final Thread main = Thread.currentThread();

        @Override public void checkPermission(Permission permission) {
            try {
                super.checkPermission(permission);
            } catch (SecurityException e) {
                Thread current = Thread.currentThread();
                if (current == main || current.getName().equals("job")) DENIED.add(permission.getName());
                throw e;
            }
        }
    }

    static class Job implements Runnable {
        static Object shared;
        Object[] cells = new Object[4];
        @Override public void run() {
            for (int i = 0; i < 200_000; i++) shared = cells[i & 3] = new int[] {i};
            System.out.println(Thread.currentThread().getName() + " reached " + ((int[]) shared)[0]);
        }
    }

    public static void main(String[] args) throws Exception {
        // The source launcher defines classes on demand, which a security manager would forbid.
        Class.forName("UnderSecurityManager$Job", false, UnderSecurityManager.class.getClassLoader());
        if (System.getSecurityManager() == null) System.setSecurityManager(new Noting());
        Thread job = new Thread(new Job(), "job");
        job.start();
        job.join();
        new Job().run();
        try {
            System.getProperty("user.home");
            System.out.println("user.home allowed");
        } catch (SecurityException e) {
            System.out.println("user.home denied");
        }
        System.out.println("all denials: " + DENIED);
    }
}
