package dev.barrierscope.report;

import com.google.gson.annotations.SerializedName;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import dev.barrierscope.model.Comparison;
import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.model.Profile;
import dev.barrierscope.model.Site;
import dev.barrierscope.model.Totals;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/**
 * Reads saved results, and refuses one that lacks a field which the model does not mark nullable. Gson alone would put
 * null or 0 there, and null for a name that it does not know.
 */
public final class SavedFiles {
    /** Consumes the next value, and throws if it is not as the model says. */
    private interface Check {
        void run() throws IOException;
    }

    private static final Set<String> ACCESS_TYPES =
            Set.of(Site.REFERENCE, "boolean", "byte", "char", "short", "int", "long", "float", "double");

    private final Path file;
    private final JsonReader in;

    private SavedFiles(Path file, JsonReader in) {
        this.file = file;
        this.in = in;
    }

    /** @throws IOException with a message for the user, as does {@link #comparison} */
    public static Profile profile(Path file) throws IOException {
        Profile profile = read(file, Profile.class, Profile.FORMAT_VERSION);
        for (Totals.Access access : profile.totals() == null
                ? List.<Totals.Access>of()
                : profile.totals().accesses()) {
            if (!ACCESS_TYPES.contains(access.type())) {
                throw new IOException(Lines.printable(
                        file + " is damaged: \"" + access.type() + "\" in $.totals.accesses is not a type of access"));
            }
        }
        return profile;
    }

    public static Comparison comparison(Path file) throws IOException {
        return read(file, Comparison.class, Comparison.FORMAT_VERSION);
    }

    /** Goes by the first telling field, so that a file may be renamed, and by the name if it is too damaged for that. */
    public static boolean isComparison(Path file) {
        try (JsonReader in = JsonFiles.GSON.newJsonReader(Files.newBufferedReader(file))) {
            for (in.beginObject(); in.hasNext(); in.skipValue()) {
                String name = in.nextName();
                if (name.equals("results") || name.equals("jvm")) {
                    return name.equals("results");
                }
            }
        } catch (IOException | IllegalStateException damaged) {
            // Reading it will name the cause.
        }
        return String.valueOf(file.getFileName()).startsWith("comparison");
    }

    private static <T> T read(Path file, Class<T> type, int newestVersion) throws IOException {
        try {
            T value = JsonFiles.read(file, type, newestVersion);
            try (JsonReader in = JsonFiles.GSON.newJsonReader(Files.newBufferedReader(file))) {
                new SavedFiles(file, in).check(type);
            }
            return value;
        } catch (NumberFormatException e) {
            throw new IOException(
                    Lines.printable(file + " is damaged: text in place of a number. " + e.getMessage()), e);
        }
    }

    private void check(Class<?> type) throws IOException {
        try {
            checkOf(type).run();
        } catch (MalformedJsonException | IllegalStateException e) {
            // Gson reads some texts that are not JSON, such as NaN and comments.
            throw new IOException(file + " is damaged: it is not plain JSON near " + in.getPath(), e);
        }
    }

    /** Works out once what values of a type must look like, as a file may hold millions of them. */
    private Check checkOf(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            return arguments.length == 1 ? listOf(arguments[0]) : mapOf((Class<?>) arguments[0], arguments[1]);
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isEnum()) {
            Set<String> names = namesOf(plain);
            return () -> checkName(in.nextString(), names, plain);
        }
        return plain.isRecord() ? recordOf(plain) : in::skipValue;
    }

    private Check listOf(Type elementType) {
        Check element = checkOf(elementType);
        return () -> {
            for (in.beginArray(); in.hasNext(); ) {
                checkPresent(element);
            }
            in.endArray();
        };
    }

    private Check mapOf(Class<?> keyType, Type valueType) {
        Set<String> names = keyType.isEnum() ? namesOf(keyType) : null;
        Check value = checkOf(valueType);
        return () -> {
            for (in.beginObject(); in.hasNext(); ) {
                String key = in.nextName();
                if (names != null) {
                    checkName(key, names, keyType);
                }
                checkPresent(value);
            }
            in.endObject();
        };
    }

    private Check recordOf(Class<?> record) {
        Set<String> nullable = nullableFields(record);
        Map<String, Check> members = new HashMap<>();
        List<String> required = new ArrayList<>();
        for (Field field : record.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                SerializedName renamed = field.getAnnotation(SerializedName.class);
                String name = renamed == null ? field.getName() : renamed.value();
                members.put(name, checkOf(field.getGenericType()));
                if (!nullable.contains(field.getName())) {
                    required.add(name);
                }
            }
        }
        return () -> checkMembers(members, new ArrayList<>(required));
    }

    private void checkMembers(Map<String, Check> members, List<String> missing) throws IOException {
        for (in.beginObject(); in.hasNext(); ) {
            String name = in.nextName();
            Check member = members.get(name);
            if (member == null || in.peek() == JsonToken.NULL) {
                in.skipValue();
            } else {
                missing.remove(name);
                member.run();
            }
        }
        in.endObject();
        if (!missing.isEmpty()) {
            throw new IOException(file + " is damaged: " + in.getPreviousPath() + "." + missing.get(0) + " is missing");
        }
    }

    private void checkPresent(Check value) throws IOException {
        if (in.peek() == JsonToken.NULL) {
            throw new IOException(file + " is damaged: " + in.getPath() + " is null");
        }
        value.run();
    }

    private void checkName(String name, Set<String> names, Class<?> type) throws IOException {
        if (!names.contains(name)) {
            throw new IOException(Lines.printable(file + " is damaged or from a newer Barrierscope: \"" + name
                    + "\" at " + in.getPreviousPath() + " is not a known " + type.getSimpleName()));
        }
    }

    /** Both spellings that Gson reads. */
    private static Set<String> namesOf(Class<?> enumType) {
        return Stream.of(enumType.getEnumConstants())
                .flatMap(constant -> Stream.of(constant.toString(), ((Enum<?>) constant).name()))
                .collect(Collectors.toSet());
    }

    /** From the class file, because the annotation's own class is not in the jar and reflection therefore hides it. */
    private static Set<String> nullableFields(Class<?> record) {
        ClassNode node = new ClassNode();
        try (InputStream bytes =
                record.getResourceAsStream("/" + record.getName().replace('.', '/') + ".class")) {
            new ClassReader(bytes).accept(node, ClassReader.SKIP_CODE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return node.fields.stream()
                .filter(field -> field.visibleTypeAnnotations != null
                        && field.visibleTypeAnnotations.stream().anyMatch(mark -> mark.desc.endsWith("/Nullable;")))
                .map(field -> field.name)
                .collect(Collectors.toSet());
    }
}
