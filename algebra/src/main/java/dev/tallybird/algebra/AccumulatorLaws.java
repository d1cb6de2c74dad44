package dev.tallybird.algebra;

import dev.tallybird.codec.ByteWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Drives one accumulator as an engine would, with interleaved sums and reuse, and compares it with {@code plus}. */
final class AccumulatorLaws<T> {
    private static final int ADDITIONS_PER_ROUND = 40;
    private static final int SUMS_PER_ROUND = 5;

    private final Semigroup<T> semigroup;
    private final LawTrial<T> trial;
    private final Accumulator<T> accumulator;

    AccumulatorLaws(Semigroup<T> semigroup, LawTrial<T> trial) {
        this.semigroup = semigroup;
        this.trial = trial;
        this.accumulator = semigroup.newAccumulator();
    }

    void check(int trials) {
        // At least two rounds, so that one follows a clear.
        for (int round = 0; round < 2 + trials / ADDITIONS_PER_ROUND; round++) {
            checkRound();
        }
    }

    private void checkRound() {
        var sums = new ArrayList<RunningSum>();
        var stillUnchanged = new ArrayList<Runnable>();
        for (int i = 0; i < ADDITIONS_PER_ROUND; i++) {
            T value = trial.next();
            stillUnchanged.add(trial.watch("the accumulator changes no value passed in", List.of(value)));
            int index = trial.random().nextInt(Math.min(sums.size() + 1, SUMS_PER_ROUND));
            if (index == sums.size()) {
                sums.add(new RunningSum(value));
            } else {
                sums.get(index).add(value);
            }
            if (trial.random().nextInt(4) == 0) {
                T returned = sums.get(index).check();
                stillUnchanged.add(trial.watch("the accumulator changes no value it returned", List.of(returned)));
            }
        }
        stillUnchanged.forEach(Runnable::run);
        for (RunningSum sum : sums) {
            sum.check();
            trial.expectSame("sumAll agrees with plus", semigroup.sumAll(sum.operands), sum.expected, sum.operands);
        }
        accumulator.clear();
        stillUnchanged.forEach(Runnable::run);
        if (accumulator.footprint() != 0) {
            throw trial.broken("a cleared accumulator holds nothing", "its footprint is " + accumulator.footprint());
        }
    }

    private final class RunningSum {
        private final List<T> operands = new ArrayList<>();
        private T expected;
        private long state;

        RunningSum(T first) {
            operands.add(first);
            expected = first;
            state = trial.random().nextBoolean()
                    ? accumulator.start(first)
                    : trial.readEmbedded("startEncoded reads one value", first, accumulator::startEncoded);
        }

        void add(T newer) {
            operands.add(newer);
            expected = semigroup.plus(expected, newer);
            accumulator.touch(state);
            state = trial.random().nextBoolean()
                    ? accumulator.add(state, newer)
                    : trial.readEmbedded("addEncoded reads one value", newer, in -> accumulator.addEncoded(state, in));
        }

        T check() {
            T actual = accumulator.get(state);
            trial.expectSame("the accumulator agrees with plus", actual, expected, operands);
            var out = new ByteWriter();
            accumulator.write(state, out);
            if (!Arrays.equals(out.toByteArray(), semigroup.codec().encode(actual))) {
                throw trial.broken("the accumulator writes what the codec would", "the bytes differ for " + actual);
            }
            return actual;
        }
    }
}
