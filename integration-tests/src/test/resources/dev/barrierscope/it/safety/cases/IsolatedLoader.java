// Guards: classes run inside a loader that sees only java.* from outside and serves no resources.
// counts: IsolatedLoader$Plugin
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.function.Supplier;

public class IsolatedLoader {
    static class Bundle extends ClassLoader {
        final boolean passName;
        Bundle(ClassLoader parent, boolean passName) { super(parent); this.passName = passName; }

        @Override protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("java.")) return Class.forName(name, false, null);
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) return loaded;
            if (!name.startsWith("IsolatedLoader$Plugin")) throw new ClassNotFoundException(name);
            try (InputStream in = IsolatedLoader.class.getResourceAsStream("/" + name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(passName ? name : null, bytes, 0, bytes.length, IsolatedLoader.class.getProtectionDomain());
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }

        @Override public URL getResource(String name) { return null; }
    }

    public static class PluginPart { Object value; }

    public static class Plugin implements Supplier<String> {
        static Object[] shared = new Object[2];
        PluginPart part = new PluginPart();
        @Override public String get() {
            part.value = shared[0] == null ? "fresh" : "reused";
            shared[0] = part;
            return (String) ((PluginPart) shared[0]).value;
        }
    }

    public static void main(String[] args) throws Exception {
        ClassLoader own = IsolatedLoader.class.getClassLoader();
        for (Bundle bundle : new Bundle[] {new Bundle(own, true), new Bundle(null, true), new Bundle(own, false)}) {
            Supplier<?> plugin = (Supplier<?>) bundle.loadClass("IsolatedLoader$Plugin").getConstructor().newInstance();
            System.out.println(plugin.get() + " " + plugin.get() + " " + (plugin.getClass().getClassLoader() == bundle));
        }
    }
}
