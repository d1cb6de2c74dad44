package dev.tallybird.algebra;

import dev.tallybird.codec.Codec;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.function.Function;

/**
 * Checks that a semigroup is one, in any test framework: {@code Laws.of(semigroup, random -> ...).check()}.
 *
 * <p>A broken law throws {@link AssertionError} with the counterexample and the seed. Runs are repeatable. Immutable.
 */
public final class Laws<T> {
    private static final int DEFAULT_TRIALS = 200;

    private final Semigroup<T> semigroup;
    private final Function<SplittableRandom, ? extends T> generator;
    private final BiPredicate<? super T, ? super T> equivalence;
    private final long seed;
    private final int trials;

    private Laws(
            Semigroup<T> semigroup,
            Function<SplittableRandom, ? extends T> generator,
            BiPredicate<? super T, ? super T> equivalence,
            long seed,
            int trials) {
        this.semigroup = semigroup;
        this.generator = generator;
        this.equivalence = equivalence;
        this.seed = seed;
        this.trials = trials;
    }

    /** Tries the laws on generated values, and compares results with {@code equals}. */
    public static <T> Laws<T> of(Semigroup<T> semigroup, Function<SplittableRandom, ? extends T> generator) {
        return new Laws<>(semigroup, generator, Objects::deepEquals, 0, DEFAULT_TRIALS);
    }

    /** Tries the laws on random combinations of the given values, and compares results with {@code equals}. */
    public static <T> Laws<T> ofSamples(Semigroup<T> semigroup, List<? extends T> samples) {
        List<T> copy = List.copyOf(samples);
        if (copy.isEmpty()) {
            throw new IllegalArgumentException("the laws need at least one sample");
        }
        return of(semigroup, random -> copy.get(random.nextInt(copy.size())));
    }

    /** Compares results another way, such as within a rounding error. */
    public Laws<T> comparingWith(BiPredicate<? super T, ? super T> newEquivalence) {
        return new Laws<>(semigroup, generator, newEquivalence, seed, trials);
    }

    /** Compares results by their encodings. Suits values with no useful {@code equals}, but trusts the codec to keep all. */
    public Laws<T> comparingBytes() {
        Codec<T> codec = semigroup.codec();
        return comparingWith((left, right) -> Arrays.equals(codec.encode(left), codec.encode(right)));
    }

    public Laws<T> withSeed(long newSeed) {
        return new Laws<>(semigroup, generator, equivalence, newSeed, trials);
    }

    /** Sets how often each law is tried; 200 by default. */
    public Laws<T> withTrials(int newTrials) {
        if (newTrials < 1) {
            throw new IllegalArgumentException("trials must be at least 1, not " + newTrials);
        }
        return new Laws<>(semigroup, generator, equivalence, seed, newTrials);
    }

    /**
     * Checks every law that applies: operands stay unchanged; addition is associative, and commutes if it claims to; the
     * codec restores values and delimits itself; a monoid has its identity, a group its inverses and a ring its
     * multiplication; the accumulator and {@code sumAll} agree with {@code plus}.
     */
    public void check() {
        var trial = new LawTrial<T>(semigroup, generator, equivalence, seed);
        for (int i = 0; i < trials; i++) {
            // First, since operands that change would make every other report misleading.
            checkOperandsUnchanged(trial, trial.next(), trial.next());
            T a = trial.next();
            T b = trial.next();
            T c = trial.next();
            checkAddition(trial, a, b, c);
            checkCodec(trial, a);
            checkCodec(trial, semigroup.plus(a, b));
            if (semigroup instanceof Monoid<T> monoid) {
                checkIdentity(trial, monoid, a);
                checkCodec(trial, monoid.zero());
            }
            if (semigroup instanceof Group<T> group) {
                checkInverse(trial, group, a, b);
            }
            if (semigroup instanceof Ring<T> ring) {
                checkMultiplication(trial, ring, a, b, c);
            }
        }
        new AccumulatorLaws<>(semigroup, trial).check(trials);
    }

    private void checkOperandsUnchanged(LawTrial<T> trial, T a, T b) {
        Runnable checkUnchanged = trial.watch("plus changes no operand", List.of(a, b));
        semigroup.plus(a, b);
        checkUnchanged.run();
    }

    private void checkAddition(LawTrial<T> trial, T a, T b, T c) {
        trial.expectSame(
                "associativity, (a + b) + c = a + (b + c)",
                semigroup.plus(semigroup.plus(a, b), c),
                semigroup.plus(a, semigroup.plus(b, c)),
                List.of(a, b, c));
        if (semigroup.isCommutative()) {
            trial.expectSame("commutativity, a + b = b + a", semigroup.plus(a, b), semigroup.plus(b, a), List.of(a, b));
        }
    }

    private void checkCodec(LawTrial<T> trial, T value) {
        T restored = trial.readEmbedded("the codec delimits itself", value, semigroup.codec()::read);
        trial.expectSame("codec round trip, read(write(a)) = a", restored, value, List.of(value));
    }

    private void checkIdentity(LawTrial<T> trial, Monoid<T> monoid, T a) {
        trial.expectSame("identity, zero + a = a", monoid.plus(monoid.zero(), a), a, List.of(a));
        trial.expectSame("identity, a + zero = a", monoid.plus(a, monoid.zero()), a, List.of(a));
    }

    private void checkInverse(LawTrial<T> trial, Group<T> group, T a, T b) {
        trial.expectSame("inverse, a + -a = zero", group.plus(a, group.negate(a)), group.zero(), List.of(a));
        trial.expectSame("subtraction, (a - b) + b = a", group.plus(group.minus(a, b), b), a, List.of(a, b));
    }

    private void checkMultiplication(LawTrial<T> trial, Ring<T> ring, T a, T b, T c) {
        List<T> operands = List.of(a, b, c);
        trial.expectSame("unit, one * a = a", ring.times(ring.one(), a), a, List.of(a));
        trial.expectSame("unit, a * one = a", ring.times(a, ring.one()), a, List.of(a));
        trial.expectSame(
                "distributivity, a * (b + c) = a * b + a * c",
                ring.times(a, ring.plus(b, c)),
                ring.plus(ring.times(a, b), ring.times(a, c)),
                operands);
        trial.expectSame(
                "distributivity, (a + b) * c = a * c + b * c",
                ring.times(ring.plus(a, b), c),
                ring.plus(ring.times(a, c), ring.times(b, c)),
                operands);
        trial.expectSame(
                "associativity, (a * b) * c = a * (b * c)",
                ring.times(ring.times(a, b), c),
                ring.times(a, ring.times(b, c)),
                operands);
    }
}
