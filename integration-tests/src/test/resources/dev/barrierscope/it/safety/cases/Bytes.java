import java.io.ByteArrayOutputStream;

/** A big-endian byte buffer. */
final class Bytes extends ByteArrayOutputStream {
    Bytes u1(int... values) { for (int v : values) write(v); return this; }
    Bytes u2(int... values) { for (int v : values) u1(v >> 8, v); return this; }
    Bytes u4(int value) { return u2(value >>> 16, value); }
    Bytes op(int opcode, int operand) { return u1(opcode).u2(operand); }
    Bytes add(Bytes other) { writeBytes(other.toByteArray()); return this; }
    Bytes nopsUntil(int length) { while (size() < length) write(0); return this; }
}
