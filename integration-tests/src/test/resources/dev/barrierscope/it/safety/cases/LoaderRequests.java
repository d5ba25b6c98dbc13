// Guards: a loader is asked for just the classes that the running code needs, in the usual order, and for no resource.
// counts: LoaderRequests$Guest
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;

public class LoaderRequests {
    static class Base { Unused never; }
    static class Left extends Base { }
    static class Right extends Base { }
    static class Unused { }

    public static class Guest implements Runnable {
        static Unused absent;
        Unused alsoAbsent;
        Object kept;

        @Override public void run() {
            for (int i = 0; i < 50_000; i++) {
                Object either = i < 0 ? new Left() : new Right();
                kept = either;
                alsoAbsent = absent;
                absent = ((Right) either).never;
            }
            if (kept == null) kept = new Unused[] {new Unused()};
        }
    }

    static class Telling extends ClassLoader {
        Telling() { super(null); }

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            System.out.println("asked for " + name);
            try (InputStream in = LoaderRequests.class.getResourceAsStream(name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }

        @Override public URL getResource(String name) {
            System.out.println("asked for resource " + name);
            return null;
        }

        @Override public int hashCode() { throw new AssertionError("loader hashed"); }
        @Override public boolean equals(Object other) { throw new AssertionError("loader compared"); }
    }

    public static void main(String[] args) throws Exception {
        ((Runnable) new Telling().loadClass("LoaderRequests$Guest").getConstructor().newInstance()).run();
    }
}
