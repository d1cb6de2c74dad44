package dev.tallybird.algebra;

import dev.tallybird.codec.Codec;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;

/**
 * A total order that puts the best value first. Values that tie on the key are ordered by their encodings, so that the
 * winner never depends on which came first.
 */
record Ranking<T, K extends Comparable<? super K>>(Codec<T> codec, Mapping<? super T, ? extends K> key, boolean largest)
        implements Comparator<T>, Serializable {
    static <T extends Comparable<? super T>> Ranking<T, T> natural(Codec<T> codec, boolean largest) {
        return new Ranking<>(codec, value -> value, largest);
    }

    @Override
    public int compare(T left, T right) {
        int byKey = largest
                ? key.apply(right).compareTo(key.apply(left))
                : key.apply(left).compareTo(key.apply(right));
        return byKey != 0 || left.equals(right)
                ? byKey
                : Arrays.compareUnsigned(codec.encode(left), codec.encode(right));
    }
}
