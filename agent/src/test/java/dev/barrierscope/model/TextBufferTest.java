package dev.barrierscope.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import org.junit.jupiter.api.Test;

class TextBufferTest {
    @Test
    void keepsCharactersWholeAcrossItsBuffersEnd() throws IOException {
        String text = "é😀".repeat(20_000);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Writer out = new TextBuffer(bytes)) {
            out.write(text);
            out.write(text.toCharArray());
            for (int i = 0; i < text.length(); i++) {
                out.write(text.charAt(i));
            }
        }
        assertThat(bytes.toString(UTF_8)).isEqualTo(text.repeat(3));
    }
}
