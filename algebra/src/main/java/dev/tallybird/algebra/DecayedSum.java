package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;

/** Decays both operands to the later of their times, and adds them. */
record DecayedSum(long halfLifeMillis) implements FlatMonoid<Decayed> {
    DecayedSum {
        Decayed.requireHalfLife(halfLifeMillis);
    }

    @Override
    public String id() {
        return "decayed-sum(" + halfLifeMillis + "ms)";
    }

    @Override
    public Codec<Decayed> codec() {
        return new Encoding(this);
    }

    @Override
    public Decayed zero() {
        return at(0, Long.MIN_VALUE);
    }

    @Override
    public Decayed plus(Decayed older, Decayed newer) {
        long time = Math.max(own(older).time(), own(newer).time());
        return at(older.valueAt(time) + newer.valueAt(time), time);
    }

    @Override
    public int width() {
        return 2;
    }

    @Override
    public Decayed load(Words words, long at) {
        return at(words.getDouble(at), words.get(at + 1));
    }

    @Override
    public void store(Decayed value, Words words, long at) {
        words.setDouble(at, own(value).value());
        words.set(at + 1, value.time());
    }

    Decayed at(double value, long time) {
        return new Decayed(value, time, halfLifeMillis);
    }

    private Decayed own(Decayed value) {
        if (value.halfLifeMillis() != halfLifeMillis) {
            throw new IllegalArgumentException(
                    id() + " cannot take a value whose half-life is " + value.halfLifeMillis() + " ms");
        }
        return value;
    }

    private record Encoding(DecayedSum sum) implements Codec<Decayed> {
        @Override
        public String id() {
            return "decayed-v1";
        }

        @Override
        public void write(Decayed value, ByteWriter out) {
            Codecs.doubles().write(sum.own(value).value(), out);
            out.writeLong(value.time());
        }

        @Override
        public Decayed read(ByteReader in) {
            return sum.at(Codecs.doubles().read(in), in.readLong());
        }
    }
}
