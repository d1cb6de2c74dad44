package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;

/** Merges central moments. Unlike sums of raw powers, they lose no precision when the mean dwarfs the spread. */
record MomentsSum() implements FlatMonoid<Moments> {
    @Override
    public String id() {
        return "moments";
    }

    @Override
    public Codec<Moments> codec() {
        return new Encoding();
    }

    @Override
    public Moments zero() {
        return new Moments(0, Double.NaN, 0, 0, 0);
    }

    @Override
    public Moments plus(Moments older, Moments newer) {
        if (older.count() == 0 || newer.count() == 0) {
            return older.count() == 0 ? newer : older;
        }
        long count = Math.addExact(older.count(), newer.count());
        double gap = newer.mean() - older.mean();
        // Each side's mean, measured from the joint one.
        double olderOffset = -gap * ((double) newer.count() / count);
        double newerOffset = gap * ((double) older.count() / count);
        return new Moments(
                count,
                older.count() >= newer.count() ? older.mean() - olderOffset : newer.mean() - newerOffset,
                squares(older, olderOffset) + squares(newer, newerOffset),
                cubes(older, olderOffset) + cubes(newer, newerOffset),
                fourthPowers(older, olderOffset) + fourthPowers(newer, newerOffset));
    }

    // The binomial expansions of the sum of (distance + offset)^n, in which the distances alone sum to zero.
    private static double squares(Moments side, double offset) {
        return side.squares() + offset * offset * side.count();
    }

    private static double cubes(Moments side, double offset) {
        return side.cubes() + offset * (3 * side.squares() + offset * offset * side.count());
    }

    private static double fourthPowers(Moments side, double offset) {
        return side.fourthPowers()
                + offset * (4 * side.cubes() + offset * (6 * side.squares() + offset * offset * side.count()));
    }

    @Override
    public int width() {
        return 5;
    }

    @Override
    public Moments load(Words words, long at) {
        return new Moments(
                words.get(at),
                words.getDouble(at + 1),
                words.getDouble(at + 2),
                words.getDouble(at + 3),
                words.getDouble(at + 4));
    }

    @Override
    public void store(Moments value, Words words, long at) {
        words.set(at, value.count());
        words.setDouble(at + 1, value.mean());
        words.setDouble(at + 2, value.squares());
        words.setDouble(at + 3, value.cubes());
        words.setDouble(at + 4, value.fourthPowers());
    }

    private record Encoding() implements Codec<Moments> {
        @Override
        public String id() {
            return "moments-v1";
        }

        @Override
        public void write(Moments value, ByteWriter out) {
            Codec<Double> doubles = Codecs.doubles();
            out.writeLong(value.count());
            doubles.write(value.mean(), out);
            doubles.write(value.squares(), out);
            doubles.write(value.cubes(), out);
            doubles.write(value.fourthPowers(), out);
        }

        @Override
        public Moments read(ByteReader in) {
            Codec<Double> doubles = Codecs.doubles();
            return new Moments(in.readLong(), doubles.read(in), doubles.read(in), doubles.read(in), doubles.read(in));
        }
    }
}
