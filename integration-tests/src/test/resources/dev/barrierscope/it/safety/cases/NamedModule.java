// Guards: code in a named module that reads only java.base runs, and its private package stays closed to the program.
// counts: shop.inside.Stock
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

public class NamedModule {
    /** Copied into the module as shop.inside.Stock, a name of the same length. */
    public static class Stock implements Supplier<String> {
        static Object shared;
        Object[] cells = new Object[1];
        @Override public String get() {
            shared = cells[0] = new StringBuilder(getClass().getModule().getName());
            return cells[0].toString();
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes;
        try (InputStream in = NamedModule.class.getResourceAsStream("/NamedModule$Stock.class")) {
            bytes = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1)
                    .replace("NamedModule$Stock", "shop/inside/Stock").getBytes(StandardCharsets.ISO_8859_1);
        }
        ModuleDescriptor descriptor = ModuleDescriptor.newModule("shop").packages(Set.of("shop.inside")).build();
        ModuleReference reference = new ModuleReference(descriptor, URI.create("file:/shop/")) {
            @Override public ModuleReader open() {
                return new ModuleReader() {
                    @Override public Optional<URI> find(String name) { return Optional.empty(); }
                    @Override public Optional<InputStream> open(String name) {
                        return name.equals("shop/inside/Stock.class") ? Optional.of(new ByteArrayInputStream(bytes)) : Optional.empty();
                    }
                    @Override public Stream<String> list() { return Stream.of("shop/inside/Stock.class"); }
                    @Override public void close() { }
                };
            }
        };
        ModuleFinder finder = new ModuleFinder() {
            @Override public Optional<ModuleReference> find(String name) { return Optional.of(reference).filter(r -> name.equals("shop")); }
            @Override public Set<ModuleReference> findAll() { return Set.of(reference); }
        };
        Configuration configuration = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of("shop"));
        ModuleLayer.Controller controller = ModuleLayer.defineModulesWithOneLoader(
                configuration, List.of(ModuleLayer.boot()), ClassLoader.getSystemClassLoader());
        Class<?> stock = controller.layer().findLoader("shop").loadClass("shop.inside.Stock");
        Module shop = stock.getModule(), program = NamedModule.class.getModule();
        System.out.println("exported " + shop.isExported("shop.inside", program) + ", open " + shop.isOpen("shop.inside", program));
        controller.addExports(shop, "shop.inside", program);
        System.out.println("ran in module " + ((Supplier<?>) stock.getConstructor().newInstance()).get());
    }
}
