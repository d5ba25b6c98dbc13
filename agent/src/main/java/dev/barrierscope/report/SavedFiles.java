package dev.barrierscope.report;

import com.google.gson.JsonPrimitive;
import com.google.gson.annotations.SerializedName;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import dev.barrierscope.model.Comparison;
import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.model.Profile;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/**
 * Reads saved results, and refuses one that lacks a field which the model does not mark nullable. Gson alone would put
 * null or 0 there, and null for a name that it does not know.
 */
public final class SavedFiles {
    private record Member(Type type, boolean optional) {}

    private final Path file;
    private final JsonReader in;
    private final Map<Class<?>, Map<String, Member>> members = new HashMap<>();

    private SavedFiles(Path file, JsonReader in) {
        this.file = file;
        this.in = in;
    }

    /** @throws IOException with a message for the user, as does {@link #comparison} */
    public static Profile profile(Path file) throws IOException {
        return read(file, Profile.class, Profile.FORMAT_VERSION);
    }

    public static Comparison comparison(Path file) throws IOException {
        return read(file, Comparison.class, Comparison.FORMAT_VERSION);
    }

    private static <T> T read(Path file, Class<T> type, int newestVersion) throws IOException {
        T value = JsonFiles.read(file, type, newestVersion);
        try (JsonReader in = JsonFiles.GSON.newJsonReader(Files.newBufferedReader(file))) {
            new SavedFiles(file, in).check(type);
        } catch (MalformedJsonException | IllegalStateException e) {
            // Gson reads some texts that are not JSON, such as those with comments.
            throw new IOException(file + " is damaged: it is not plain JSON of the expected form", e);
        }
        return value;
    }

    private void check(Type type) throws IOException {
        if (in.peek() == JsonToken.NULL) {
            throw damaged(in.getPath() + " is null");
        } else if (type instanceof ParameterizedType generic) {
            checkContainer(generic.getActualTypeArguments());
        } else if (type instanceof Class<?> record && record.isRecord()) {
            checkRecord(record);
        } else if (type instanceof Class<?> names && names.isEnum()) {
            checkName(names, in.nextString());
        } else {
            in.skipValue();
        }
    }

    private void checkContainer(Type[] arguments) throws IOException {
        if (arguments.length == 1) {
            for (in.beginArray(); in.hasNext(); ) {
                check(arguments[0]);
            }
            in.endArray();
        } else {
            for (in.beginObject(); in.hasNext(); ) {
                checkName(arguments[0], in.nextName());
                check(arguments[1]);
            }
            in.endObject();
        }
    }

    private void checkRecord(Class<?> record) throws IOException {
        Map<String, Member> known = members.computeIfAbsent(record, SavedFiles::membersOf);
        List<String> seen = new ArrayList<>();
        for (in.beginObject(); in.hasNext(); ) {
            String name = in.nextName();
            Member member = known.get(name);
            if (member == null || in.peek() == JsonToken.NULL) {
                in.skipValue();
            } else {
                seen.add(name);
                check(member.type());
            }
        }
        in.endObject();
        for (Map.Entry<String, Member> member : known.entrySet()) {
            if (!member.getValue().optional() && !seen.contains(member.getKey())) {
                throw damaged(in.getPreviousPath() + "." + member.getKey() + " is missing");
            }
        }
    }

    private void checkName(Type type, String name) throws IOException {
        if (type instanceof Class<?> names
                && names.isEnum()
                && JsonFiles.GSON.fromJson(new JsonPrimitive(name), names) == null) {
            throw new IOException(file + " is damaged or from a newer Barrierscope: \"" + Lines.printable(name)
                    + "\" at " + in.getPreviousPath() + " is not a known " + names.getSimpleName());
        }
    }

    private IOException damaged(String cause) {
        return new IOException(file + " is damaged: " + cause);
    }

    private static Map<String, Member> membersOf(Class<?> record) {
        Set<String> nullable = nullableFields(record);
        Map<String, Member> members = new LinkedHashMap<>();
        for (Field field : record.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                SerializedName renamed = field.getAnnotation(SerializedName.class);
                members.put(
                        renamed == null ? field.getName() : renamed.value(),
                        new Member(field.getGenericType(), nullable.contains(field.getName())));
            }
        }
        return members;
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
