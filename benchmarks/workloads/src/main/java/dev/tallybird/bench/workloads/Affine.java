package dev.tallybird.bench.workloads;

import java.io.Serializable;

/** The value of workload D: the map {@code x -> scale * x + shift} modulo 2^64. Composition does not commute. */
public record Affine(long scale, long shift) implements Serializable {
    public static final Affine IDENTITY = new Affine(1, 0);

    /** The scale is odd, so no step erases the steps before it. */
    public static Affine of(long value) {
        return new Affine(2 * value + 1, value * value + 1);
    }

    public Affine then(Affine later) {
        return new Affine(scale * later.scale, shift * later.scale + later.shift);
    }

    /** The value's columns in a result row. */
    @Override
    public String toString() {
        return scale + "\t" + shift;
    }
}
