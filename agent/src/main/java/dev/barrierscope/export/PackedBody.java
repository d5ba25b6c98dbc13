package dev.barrierscope.export;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * An answer, compressed as it is written. A growing buffer of plain text would take three times a large profile's size
 * from the application's heap; this takes a tenth of it, and tells the size before any array of that size exists.
 */
final class PackedBody extends GZIPOutputStream {
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private final ByteArrayOutputStream packed;
    private long plainLength;

    private PackedBody(ByteArrayOutputStream packed) throws IOException {
        super(packed, 8192);
        this.packed = packed;
        def.setLevel(Deflater.BEST_SPEED);
    }

    static PackedBody of(Content content) throws IOException {
        try (PackedBody body = new PackedBody(new ByteArrayOutputStream())) {
            OutputStream buffered = new BufferedOutputStream(body);
            content.writeTo(buffered);
            buffered.flush();
            body.finish();
            body.plainLength = body.def.getBytesRead();
            return body;
        }
    }

    long plainLength() {
        return plainLength;
    }

    byte[] gzip() {
        return packed.toByteArray();
    }

    byte[] plain() throws IOException {
        byte[] plain = new byte[Math.toIntExact(plainLength)];
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(gzip()), 8192)) {
            in.readNBytes(plain, 0, plain.length);
        }
        return plain;
    }
}
