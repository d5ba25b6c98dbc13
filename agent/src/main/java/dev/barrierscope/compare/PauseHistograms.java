package dev.barrierscope.compare;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/** Keeps a run's pauses, in nanoseconds, as text. */
final class PauseHistograms {
    private PauseHistograms() {}

    static Histogram empty() {
        return new Histogram(3);
    }

    static String encode(Histogram pauses) {
        ByteBuffer buffer = ByteBuffer.allocate(pauses.getNeededByteBufferCapacity());
        int length = pauses.encodeIntoCompressedByteBuffer(buffer);
        byte[] bytes = new byte[length];
        buffer.get(0, bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }

    static Histogram decode(String text) {
        try {
            return Histogram.decodeFromCompressedByteBuffer(
                    ByteBuffer.wrap(Base64.getDecoder().decode(text)), 0);
        } catch (DataFormatException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
