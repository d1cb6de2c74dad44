package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;

/** The sum of doubles. It is its own accumulator, since the state is the sum's bits. */
record DoubleSum() implements Monoid<Double>, Accumulator<Double> {
    @Override
    public String id() {
        return "double-sum";
    }

    @Override
    public Codec<Double> codec() {
        return Codecs.doubles();
    }

    @Override
    public Double zero() {
        return 0.0;
    }

    @Override
    public Double plus(Double older, Double newer) {
        return older + newer;
    }

    @Override
    public boolean isCommutative() {
        return true;
    }

    @Override
    public Accumulator<Double> newAccumulator() {
        return this;
    }

    @Override
    public long start(Double value) {
        return Double.doubleToRawLongBits(value);
    }

    @Override
    public long add(long state, Double newer) {
        return start(Double.longBitsToDouble(state) + newer);
    }

    @Override
    public long startEncoded(ByteReader value) {
        return start(codec().read(value));
    }

    @Override
    public long addEncoded(long state, ByteReader newer) {
        return add(state, codec().read(newer));
    }

    @Override
    public Double get(long state) {
        return Double.longBitsToDouble(state);
    }

    @Override
    public void write(long state, ByteWriter out) {
        codec().write(Double.longBitsToDouble(state), out);
    }
}
