package dev.barrierscope.gc;

import dev.barrierscope.model.Collector;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The agent's own GC log: hands each line over once, and keeps the file small by changing to a new one. */
final class PrivateLog {
    /** Tests lower it. */
    private static final long FILE_LIMIT = Long.getLong("barrierscope.test.logLimit", 8 << 20);

    private final Management management;
    private final String selection;
    private LogFile file;
    /** Lines stamped earlier were in the previous file, or belong to the time before the start. */
    private long fromNanos;

    /** The most that the JDK reads without allocating native memory. */
    private final byte[] buffer = new byte[8192];

    private final ByteBuffer words = ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN);
    private int next;
    private int filled;

    PrivateLog(Management management, Collector collector) throws IOException {
        this.management = management;
        this.selection = switch (collector) {
            case G1 -> "gc=info,gc+phases=debug,gc+tlab=debug,gc+marking=info,gc+plab=debug";
            case ZGC -> "gc=info,gc+phases=info,gc+tlab=debug,gc+heap=info,gc+start=info";
            case SHENANDOAH -> "gc=info,gc+phases=info,gc+tlab=debug,gc+stats=info";
            default -> "gc=info,gc+phases=debug,gc+tlab=debug,gc+heap=info";
        };
        this.file = LogFile.open(management, selection);
        this.fromNanos = System.nanoTime();
    }

    void skipLinesBefore(long nanos) {
        fromNanos = nanos;
    }

    boolean isFull() throws IOException {
        return file.content().length() > FILE_LIMIT;
    }

    void readInto(LogParser parser) throws IOException {
        read(file, parser, fromNanos, fromNanos + Long.MAX_VALUE);
    }

    /** Moves to a new file. For a moment the JVM writes to both, and the lines' time stamps decide which counts. */
    void renew(LogParser parser) throws IOException {
        LogFile old = file;
        long oldFrom = fromNanos;
        file = LogFile.open(management, selection);
        fromNanos = System.nanoTime();
        try {
            old.stop();
            read(old, parser, oldFrom, fromNanos);
        } finally {
            rewind();
            old.close();
        }
    }

    /** Empties the file in place, which needs neither heap nor permission but drops what was not read yet. */
    void truncate() throws IOException {
        file.content().setLength(0);
        rewind();
    }

    void close() throws IOException {
        file.stop();
        file.close();
    }

    private void rewind() {
        next = 0;
        filled = 0;
    }

    private void read(LogFile source, LogParser parser, long from, long until) throws IOException {
        RandomAccessFile content = source.content();
        while (true) {
            for (int end; (end = endOfLine(next, filled)) < filled; ) {
                int start = next;
                next = end + 1; // First, so that no failure in the parser makes a line count twice.
                parser.accept(buffer, start, end, from, until);
            }
            // A line that fills the buffer is none that the parser knows.
            filled = filled - next == buffer.length ? 0 : filled - next;
            System.arraycopy(buffer, next, buffer, 0, filled);
            next = 0;
            int count = content.read(buffer, filled, buffer.length - filled);
            if (count <= 0) {
                return;
            }
            filled += count;
        }
    }

    /** Looks at eight bytes at a time, as this is most of the work of reading. */
    private int endOfLine(int from, int to) {
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            long word = words.getLong(at) ^ 0x0A0A0A0A0A0A0A0AL;
            long zeroBytes = (word - 0x0101010101010101L) & ~word & 0x8080808080808080L;
            if (zeroBytes != 0) {
                return at + Long.numberOfTrailingZeros(zeroBytes) / Byte.SIZE;
            }
        }
        while (at < to && buffer[at] != '\n') {
            at++;
        }
        return at;
    }
}
