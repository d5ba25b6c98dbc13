// Guards: code still runs under a loader that serves only the classes on its list, which has no probe on it.
import java.io.InputStream;
import java.util.Set;

public class SandboxLoader extends ClassLoader {
    private static final String PLUGIN = "SandboxLoader$Plugin";
    private static final Set<String> ALLOWED = Set.of("java.lang.Object", "java.lang.Runnable");

    public static class Plugin implements Runnable {
        Object kept;

        @Override
        public void run() {
            kept = new int[1];
        }
    }

    public static void main(String[] args) throws Exception {
        SandboxLoader sandbox = new SandboxLoader();
        try (InputStream in = SandboxLoader.class.getResourceAsStream(PLUGIN + ".class")) {
            byte[] bytes = in.readAllBytes();
            Class<?> plugin = sandbox.defineClass(PLUGIN, bytes, 0, bytes.length);
            ((Runnable) plugin.getConstructor().newInstance()).run();
        }
        System.out.println("the plug-in ran");
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!ALLOWED.contains(name)) {
            throw new ClassNotFoundException(name);
        }
        return super.loadClass(name, resolve);
    }
}
