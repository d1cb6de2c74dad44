package dev.tallybird.algebra;

import static java.util.Objects.requireNonNull;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The accumulator that suits any semigroup: a state is an index into a list of immutable sums. */
final class ObjectAccumulator<T> implements Accumulator<T> {
    private static final int OBJECT_OVERHEAD_BYTES = 40;
    private static final int HEAP_BYTES_PER_ENCODED_BYTE = 4;
    private static final int MAX_ADDITIONS_UNWEIGHED = 4096;

    private final Semigroup<T> semigroup;
    private final Codec<T> codec;
    private final List<T> sums = new ArrayList<>();
    private final ByteWriter scale = new ByteWriter();
    private final SplittableRandom sampler = new SplittableRandom(0);
    private double meanEncodedBytes = -1;
    private int additionsUntilWeighing;

    ObjectAccumulator(Semigroup<T> semigroup) {
        this.semigroup = semigroup;
        this.codec = semigroup.codec();
    }

    @Override
    public long start(T value) {
        sums.add(value);
        countAddition();
        return sums.size() - 1L;
    }

    @Override
    public long add(long state, T newer) {
        int index = (int) state;
        sums.set(index, requireNonNull(semigroup.plus(sums.get(index), newer), "plus returned null"));
        countAddition();
        return state;
    }

    @Override
    public long startEncoded(ByteReader value) {
        return start(codec.read(value));
    }

    @Override
    public long addEncoded(long state, ByteReader newer) {
        return add(state, codec.read(newer));
    }

    @Override
    public T get(long state) {
        return sums.get((int) state);
    }

    @Override
    public void write(long state, ByteWriter out) {
        codec.write(sums.get((int) state), out);
    }

    @Override
    public int touch(long state) {
        return sums.get((int) state) instanceof Number ? 1 : 0;
    }

    @Override
    public long footprint() {
        return (long) (sums.size() * heapBytes(meanEncodedBytes));
    }

    /** Roughly the heap that a value takes as objects, given the size of its encoding. */
    static double heapBytes(double encodedBytes) {
        return OBJECT_OVERHEAD_BYTES + HEAP_BYTES_PER_ENCODED_BYTE * encodedBytes;
    }

    @Override
    public void clear() {
        sums.clear();
    }

    private void countAddition() {
        if (--additionsUntilWeighing < 0) {
            weighSample();
        }
    }

    /** Encodes one sum to learn how large they are: more often when they are large, as the heap then fills sooner. */
    private void weighSample() {
        scale.clear();
        codec.write(sums.get(sampler.nextInt(sums.size())), scale);
        meanEncodedBytes = meanEncodedBytes < 0 ? scale.size() : 0.875 * meanEncodedBytes + 0.125 * scale.size();
        additionsUntilWeighing = Math.max(64, MAX_ADDITIONS_UNWEIGHED - (int) meanEncodedBytes);
    }
}
