package dev.barrierscope.model;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;

/**
 * A buffered UTF-8 writer for one thread. Gson writes a large profile in ten million pieces, and BufferedWriter takes a
 * lock for each.
 */
public final class TextBuffer extends Writer {
    private final Writer out;
    private final char[] buffer = new char[8192];
    private int used;

    public TextBuffer(OutputStream bytes) {
        // Unlike the writers of Files, this one accepts the lone surrogates that a class name may hold.
        out = new OutputStreamWriter(bytes, StandardCharsets.UTF_8);
    }

    @Override
    public void write(int character) throws IOException {
        if (used == buffer.length) {
            drain();
        }
        buffer[used++] = (char) character;
    }

    @Override
    public void write(String text, int start, int length) throws IOException {
        for (int end = start + length; start < end; ) {
            if (used == buffer.length) {
                drain();
            }
            int part = Math.min(end - start, buffer.length - used);
            text.getChars(start, start + part, buffer, used);
            used += part;
            start += part;
        }
    }

    @Override
    public void write(char[] text, int start, int length) throws IOException {
        write(new String(text, start, length));
    }

    @Override
    public void flush() throws IOException {
        drain();
        out.flush();
    }

    @Override
    public void close() throws IOException {
        try (out) {
            drain();
        }
    }

    private void drain() throws IOException {
        out.write(buffer, 0, used);
        used = 0;
    }
}
