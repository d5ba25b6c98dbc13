// Guards: class files from the future, cut short or with wrong code are refused with the usual errors, and code that fails to link fails as usual.
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

public class BrokenClassFiles {
    static class Part { static Object value; }

    public static class Sample {
        static Object shared;
        public static void run() { shared = new Object[] {new Part(), Part.value}; }
    }

    static class Definer extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }

    static void attempt(String what, byte[] bytes) throws Exception {
        try {
            new Definer().define(bytes).getMethod("run").invoke(null);
            System.out.println(what + ": ran");
        } catch (LinkageError e) {
            System.out.println(what + ": " + e.getClass().getName());
        } catch (InvocationTargetException e) {
            System.out.println(what + ": " + e.getCause().getClass().getName() + " in " + e.getCause().getStackTrace()[0]);
        }
    }

    static byte[] replaced(byte[] bytes, String from, String to) {
        return new String(bytes, StandardCharsets.ISO_8859_1).replace(from, to).getBytes(StandardCharsets.ISO_8859_1);
    }

    public static void main(String[] args) throws Exception {
        byte[] good;
        try (InputStream in = BrokenClassFiles.class.getResourceAsStream("BrokenClassFiles$Sample.class")) {
            good = in.readAllBytes();
        }
        byte[] future = good.clone();
        future[7] = 120;
        attempt("from the future", future);
        attempt("empty", new byte[0]);
        attempt("cut short", Arrays.copyOf(good, good.length / 2));
        attempt("bytes after the end", Arrays.copyOf(good, good.length + 3));
        byte[] noMagic = good.clone();
        noMagic[0] = 0;
        attempt("wrong magic number", noMagic);
        attempt("stores an int in an Object[]", replaced(good, "\u0053\u00b3", "\u004f\u00b3"));
        attempt("names a missing class", replaced(good, "$Part", "$Gone"));
        attempt("names a class of another loader's package", good);
    }
}
