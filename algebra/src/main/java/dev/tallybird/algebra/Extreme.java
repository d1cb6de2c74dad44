package dev.tallybird.algebra;

import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;

/** Keeps the value that ranks first. */
record Extreme<T>(String id, Ranking<T, ?> ranking) implements Semigroup<T> {
    @SuppressWarnings("unchecked") // The codec tells the type.
    static <T extends Comparable<? super T>> Semigroup<T> natural(String id, Codec<T> codec, boolean largest) {
        if (codec.equals(Codecs.longs())) {
            return (Semigroup<T>) new OfLongs(id, largest);
        } else if (codec.equals(Codecs.ints())) {
            return (Semigroup<T>) new OfInts(id, largest);
        } else if (codec.equals(Codecs.doubles())) {
            return (Semigroup<T>) new OfDoubles(id, largest);
        }
        return new Extreme<>(id, Ranking.natural(codec, largest));
    }

    @Override
    public Codec<T> codec() {
        return ranking.codec();
    }

    @Override
    public T plus(T older, T newer) {
        return ranking.compare(older, newer) <= 0 ? older : newer;
    }

    @Override
    public boolean isCommutative() {
        return true;
    }

    private interface OfWords<T> extends WordSemigroup<T> {
        boolean largest();

        default int compare(long left, long right) {
            return Long.compare(left, right);
        }

        @Override
        default long combine(long older, long newer) {
            return (compare(older, newer) < 0) == largest() ? newer : older;
        }

        @Override
        default boolean isCommutative() {
            return true;
        }
    }

    private record OfLongs(String id, boolean largest) implements OfWords<Long>, WordSemigroup.OfLong {}

    private record OfInts(String id, boolean largest) implements OfWords<Integer>, WordSemigroup.OfInt {}

    private record OfDoubles(String id, boolean largest) implements OfWords<Double>, WordSemigroup.OfDouble {
        @Override
        public int compare(long left, long right) {
            return Double.compare(Double.longBitsToDouble(left), Double.longBitsToDouble(right));
        }
    }
}
