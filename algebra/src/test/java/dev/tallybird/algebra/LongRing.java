package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;

/** A lawful ring, for tests to spoil. */
class LongRing implements Ring<Long>, Accumulator<Long> {
    @Override
    public String id() {
        return "longs";
    }

    @Override
    public Codec<Long> codec() {
        return Codecs.longs();
    }

    @Override
    public Long plus(Long older, Long newer) {
        return older + newer;
    }

    @Override
    public Long zero() {
        return 0L;
    }

    @Override
    public Long negate(Long value) {
        return -value;
    }

    @Override
    public Long one() {
        return 1L;
    }

    @Override
    public Long times(Long left, Long right) {
        return left * right;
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
        return plus(state, newer);
    }

    @Override
    public long startEncoded(ByteReader value) {
        return start(value.readLong());
    }

    @Override
    public long addEncoded(long state, ByteReader newer) {
        return add(state, newer.readLong());
    }

    @Override
    public Long get(long state) {
        return state;
    }

    @Override
    public void write(long state, ByteWriter out) {
        out.writeLong(get(state));
    }
}
