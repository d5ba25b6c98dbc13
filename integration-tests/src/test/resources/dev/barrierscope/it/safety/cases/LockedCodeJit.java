// Guards: methods that store and allocate while they hold monitors still reach the optimizing compiler.
// flags: -Xbatch -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,LockedCodeJit::locked*
import java.lang.management.ManagementFactory;
import javax.management.ObjectName;

public class LockedCodeJit {
    final Object lock = new Object();
    Object value;

    void lockedTwice(int i) {
        synchronized (lock) {
            synchronized (this) { value = new int[] {i}; }
        }
    }

    Object lockedWithHandler(Object[] cells, int i) {
        synchronized (value = new Object()) {
            try {
                return cells[i & 1] = value;
            } finally {
                value = cells;
            }
        }
    }

    public static void main(String[] args) throws Exception {
        LockedCodeJit program = new LockedCodeJit();
        for (int i = 0; i < 30_000; i++) {
            program.lockedTwice(i);
            program.lockedWithHandler(new Object[2], i);
        }
        String compiled = (String) ManagementFactory.getPlatformMBeanServer().invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"), "compilerCodelist", null, null);
        System.out.println("nested monitors: compiled " + compiled.contains("LockedCodeJit.lockedTwice"));
        System.out.println("monitor and handler: compiled " + compiled.contains("LockedCodeJit.lockedWithHandler"));
    }
}
