package dev.barrierscope.benchmarks.tests;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Reads or writes one volatile field. The methods for {@code none} show what the harness alone takes. */
@State(Scope.Thread)
public class VolatileFields {
    volatile boolean booleanField;
    volatile byte byteField;
    volatile short shortField;
    volatile char charField;
    volatile int intField;
    volatile long longField;
    volatile float floatField;
    volatile double doubleField;
    volatile Object objectField = this;

    @Benchmark
    public int read_none() {
        return 0;
    }

    @Benchmark
    public boolean read_boolean() {
        return booleanField;
    }

    @Benchmark
    public byte read_byte() {
        return byteField;
    }

    @Benchmark
    public short read_short() {
        return shortField;
    }

    @Benchmark
    public char read_char() {
        return charField;
    }

    @Benchmark
    public int read_int() {
        return intField;
    }

    @Benchmark
    public long read_long() {
        return longField;
    }

    @Benchmark
    public float read_float() {
        return floatField;
    }

    @Benchmark
    public double read_double() {
        return doubleField;
    }

    @Benchmark
    public Object read_Object() {
        return objectField;
    }

    @Benchmark
    public void write_none() {}

    @Benchmark
    public void write_boolean() {
        booleanField = true;
    }

    @Benchmark
    public void write_byte() {
        byteField = 1;
    }

    @Benchmark
    public void write_short() {
        shortField = 1;
    }

    @Benchmark
    public void write_char() {
        charField = 'a';
    }

    @Benchmark
    public void write_int() {
        intField = 1;
    }

    @Benchmark
    public void write_long() {
        longField = 1;
    }

    @Benchmark
    public void write_float() {
        floatField = 1;
    }

    @Benchmark
    public void write_double() {
        doubleField = 1;
    }

    @Benchmark
    public void write_Object() {
        objectField = this;
    }
}
