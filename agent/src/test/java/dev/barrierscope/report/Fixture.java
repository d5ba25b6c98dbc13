package dev.barrierscope.report;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.model.Profile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** A made-up G1 profile with round figures, which the browser tests use too. */
final class Fixture {
    private Fixture() {}

    static String text() {
        try (InputStream in = Fixture.class.getResourceAsStream("profile.json")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Profile changed(Consumer<JsonObject> change) {
        JsonObject json = JsonParser.parseString(text()).getAsJsonObject();
        change.accept(json);
        return JsonFiles.GSON.fromJson(json, Profile.class);
    }
}
