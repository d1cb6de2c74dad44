package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;

record AverageSum() implements FlatMonoid<Average> {
    @Override
    public String id() {
        return "average";
    }

    @Override
    public Codec<Average> codec() {
        return new Encoding();
    }

    @Override
    public Average zero() {
        return new Average(0, 0);
    }

    @Override
    public Average plus(Average older, Average newer) {
        return new Average(Math.addExact(older.count(), newer.count()), older.total() + newer.total());
    }

    @Override
    public int width() {
        return 2;
    }

    @Override
    public Average load(Words words, long at) {
        return new Average(words.get(at), words.getDouble(at + 1));
    }

    @Override
    public void store(Average value, Words words, long at) {
        words.set(at, value.count());
        words.setDouble(at + 1, value.total());
    }

    private record Encoding() implements Codec<Average> {
        @Override
        public String id() {
            return "average-v1";
        }

        @Override
        public void write(Average value, ByteWriter out) {
            out.writeLong(value.count());
            Codecs.doubles().write(value.total(), out);
        }

        @Override
        public Average read(ByteReader in) {
            return new Average(in.readLong(), Codecs.doubles().read(in));
        }
    }
}
