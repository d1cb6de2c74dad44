package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;

/** The sum of longs. It is its own accumulator, since the state is the sum. */
record LongSum() implements Monoid<Long>, Accumulator<Long> {
    @Override
    public String id() {
        return "long-sum";
    }

    @Override
    public Codec<Long> codec() {
        return Codecs.longs();
    }

    @Override
    public Long zero() {
        return 0L;
    }

    @Override
    public Long plus(Long older, Long newer) {
        return Math.addExact(older, newer);
    }

    @Override
    public boolean isCommutative() {
        return true;
    }

    @Override
    public Accumulator<Long> newAccumulator() {
        return this;
    }

    @Override
    public long start(Long value) {
        return value;
    }

    @Override
    public long add(long state, Long newer) {
        return Math.addExact(state, newer);
    }

    @Override
    public long startEncoded(ByteReader value) {
        return value.readLong();
    }

    @Override
    public long addEncoded(long state, ByteReader newer) {
        return Math.addExact(state, newer.readLong());
    }

    @Override
    public Long get(long state) {
        return state;
    }

    @Override
    public void write(long state, ByteWriter out) {
        out.writeLong(state);
    }
}
