package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the states of a sum's parts side by side, and leaves the rest to the parts' own accumulators. */
final class ProductAccumulator<T> implements Accumulator<T> {
    private final Shape<T> shape;
    private final Accumulator<Object>[] parts;
    // Set where a part can be added with no boxing.
    private final @Nullable WordSemigroup<?>[] primitives;
    private final Words states = new Words();

    @SuppressWarnings("unchecked") // Java has no generic arrays.
    ProductAccumulator(Shape<T> shape, List<Semigroup<Object>> semigroups) {
        this.shape = shape;
        parts = (Accumulator<Object>[]) new Accumulator<?>[semigroups.size()];
        primitives = new WordSemigroup<?>[parts.length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = semigroups.get(i).newAccumulator();
            if (shape.isPrimitive(i) && parts[i] instanceof WordSemigroup<?> primitive) {
                primitives[i] = primitive;
            }
        }
    }

    @Override
    public long start(T value) {
        long state = states.allocate(parts.length);
        for (int i = 0; i < parts.length; i++) {
            states.set(state + i, primitives[i] != null ? shape.word(value, i) : parts[i].start(shape.part(value, i)));
        }
        return state;
    }

    @Override
    public long add(long state, T newer) {
        for (int i = 0; i < parts.length; i++) {
            long older = states.get(state + i);
            WordSemigroup<?> primitive = primitives[i];
            states.set(
                    state + i,
                    primitive != null
                            ? primitive.combine(older, shape.word(newer, i))
                            : parts[i].add(older, shape.part(newer, i)));
        }
        return state;
    }

    @Override
    public long startEncoded(ByteReader value) {
        long state = states.allocate(parts.length);
        for (int i = 0; i < parts.length; i++) {
            states.set(state + i, parts[i].startEncoded(value));
        }
        return state;
    }

    @Override
    public long addEncoded(long state, ByteReader newer) {
        for (int i = 0; i < parts.length; i++) {
            states.set(state + i, parts[i].addEncoded(states.get(state + i), newer));
        }
        return state;
    }

    @Override
    public T get(long state) {
        var sums = new Object[parts.length];
        Arrays.setAll(sums, i -> parts[i].get(states.get(state + i)));
        return shape.build(sums);
    }

    @Override
    public void write(long state, ByteWriter out) {
        for (int i = 0; i < parts.length; i++) {
            parts[i].write(states.get(state + i), out);
        }
    }

    @Override
    public int touch(long state) {
        int touched = 0;
        for (int i = 0; i < parts.length; i++) {
            long part = states.get(state + i);
            touched += (int) part + parts[i].touch(part);
        }
        return touched;
    }

    @Override
    public long footprint() {
        long bytes = states.footprint();
        for (Accumulator<Object> part : parts) {
            bytes += part.footprint();
        }
        return bytes;
    }

    @Override
    public void clear() {
        states.clear();
        for (Accumulator<Object> part : parts) {
            part.clear();
        }
    }
}
