package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** One run of {@link Laws}: draws the values, compares the results, and words the failures. */
final class LawTrial<T> {
    private static final int SURROUNDING_BYTES = Long.BYTES;

    private final Semigroup<T> semigroup;
    private final Function<SplittableRandom, ? extends T> generator;
    private final BiPredicate<? super T, ? super T> equivalence;
    private final long seed;
    private final SplittableRandom random;

    LawTrial(
            Semigroup<T> semigroup,
            Function<SplittableRandom, ? extends T> generator,
            BiPredicate<? super T, ? super T> equivalence,
            long seed) {
        this.semigroup = semigroup;
        this.generator = generator;
        this.equivalence = equivalence;
        this.seed = seed;
        this.random = new SplittableRandom(seed);
    }

    T next() {
        return generator.apply(random);
    }

    SplittableRandom random() {
        return random;
    }

    void expectSame(String law, T left, T right, List<T> operands) {
        if (!equivalence.test(left, right)) {
            throw broken(law, left + " differs from " + right + ", given " + operands);
        }
    }

    /** Notes how values stand now, and returns a check that they still do. */
    Runnable watch(String law, List<T> values) {
        List<byte[]> before = values.stream().map(semigroup.codec()::encode).toList();
        return () -> {
            for (int i = 0; i < values.size(); i++) {
                if (!Arrays.equals(before.get(i), semigroup.codec().encode(values.get(i)))) {
                    throw broken(law, semigroup.codec().decode(before.get(i)) + " became " + values.get(i));
                }
            }
        };
    }

    /** Has a value read as engines do: from the middle of a buffer, which is then used for something else. */
    <R> R readEmbedded(String law, T value, Function<ByteReader, R> reader) {
        var out = new ByteWriter();
        out.writeFixedLong(random.nextLong());
        semigroup.codec().write(value, out);
        out.writeFixedLong(random.nextLong());
        var in = new ByteReader().reset(out.array(), SURROUNDING_BYTES, out.size() - SURROUNDING_BYTES);
        R result;
        try {
            result = reader.apply(in);
        } catch (IllegalArgumentException e) {
            throw (AssertionError) broken(law, "reading " + value + " failed: " + e.getMessage())
                    .initCause(e);
        }
        if (in.remaining() != SURROUNDING_BYTES) {
            int written = out.size() - 2 * SURROUNDING_BYTES;
            int read = written + SURROUNDING_BYTES - in.remaining();
            throw broken(law, value + " takes " + written + " bytes, but " + read + " were read");
        }
        Arrays.fill(out.array(), (byte) -1);
        return result;
    }

    AssertionError broken(String law, String counterexample) {
        return new AssertionError(
                semigroup.id() + " breaks a law: " + law + ": " + counterexample + " (seed " + seed + ")");
    }
}
