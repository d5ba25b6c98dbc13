package dev.barrierscope.model;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonIOException;
import com.google.gson.JsonParseException;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;

/** Reads and writes Barrierscope's JSON files. Nulls are left out, and the text is safe inside an HTML script. */
public final class JsonFiles {
    public static final Gson GSON =
            new GsonBuilder().registerTypeAdapterFactory(new EnumsAsShown()).create();

    private JsonFiles() {}

    /** Writes the text of one file. */
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    private record Header(@Nullable Integer formatVersion) {}

    /** @throws IOException with a message for the user, if the file is missing, damaged or of a newer format */
    public static <T> T read(Path file, Class<T> type, int newestVersion) throws IOException {
        Integer version = parse(file, Header.class).formatVersion();
        if (version == null) {
            throw new IOException(file + " was not written by Barrierscope: it has no formatVersion");
        }
        if (version > newestVersion) {
            throw new IOException(file + " has format version " + version + ", but this Barrierscope reads up to "
                    + newestVersion + "; use a newer one");
        }
        return parse(file, type);
    }

    public static void write(Path file, Object value) throws IOException {
        try {
            replace(file, out -> GSON.toJson(value, out));
        } catch (JsonIOException e) {
            throw new IOException(e.getCause());
        }
    }

    /** Replaces a file in one step, so that a crash or a full disk leaves the last complete one. */
    public static void replace(Path file, Content content) throws IOException {
        Path partial = file.resolveSibling("." + file.getFileName() + ".part");
        try {
            try (Writer out = new TextBuffer(Files.newOutputStream(partial))) {
                content.writeTo(out);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static <T> T parse(Path file, Class<T> type) throws IOException {
        try (Reader in = Files.newBufferedReader(file)) {
            T value = GSON.fromJson(in, type);
            if (value == null) {
                throw new IOException(file + " is empty");
            }
            return value;
        } catch (NoSuchFileException e) {
            throw new IOException(file + " does not exist", e);
        } catch (JsonParseException e) {
            throw new IOException(file + " " + fault(e.getCause() == null ? e : e.getCause()), e);
        }
    }

    private static String fault(Throwable cause) {
        if (cause instanceof CharacterCodingException) {
            return "is not text in UTF-8: it is compressed, in another encoding, or damaged";
        }
        String detail = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
        return detail.startsWith("Expected BEGIN_OBJECT") && detail.endsWith(" path $")
                ? "is not one of Barrierscope's JSON files: it does not start with {"
                : "is damaged: " + detail;
    }

    /** Writes an enum as its {@code toString()}; Gson reads that form unaided. */
    private static final class EnumsAsShown implements TypeAdapterFactory {
        @Override
        public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
            if (!type.getRawType().isEnum()) {
                return null;
            }
            TypeAdapter<T> standard = gson.getDelegateAdapter(this, type);
            return new TypeAdapter<T>() {
                @Override
                public void write(JsonWriter out, T value) throws IOException {
                    out.value(value.toString());
                }

                @Override
                public T read(JsonReader in) throws IOException {
                    return standard.read(in);
                }
            }.nullSafe();
        }
    }
}
