package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The sums of aggregators that run side by side. Only the aggregator that made them can present them. Immutable. */
public final class Sums implements Serializable {
    private final Object[] parts;

    Sums(Object[] parts) {
        this.parts = parts;
    }

    static Semigroup<Sums> semigroup(List<Semigroup<?>> parts) {
        return Product.of(
                parts.stream().map(Semigroup::id).collect(Collectors.joining(",", "sums(", ")")),
                new Encoding(parts.stream().<Codec<?>>map(Semigroup::codec).toList()),
                new ByPosition(),
                parts);
    }

    Object part(int index) {
        return parts[index];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sums sums && Arrays.deepEquals(parts, sums.parts);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(parts);
    }

    @Override
    public String toString() {
        return Arrays.deepToString(parts);
    }

    private record ByPosition() implements Shape<Sums> {
        @Override
        public Object part(Sums value, int index) {
            return value.part(index);
        }

        @Override
        public Sums build(Object[] parts) {
            return new Sums(parts);
        }
    }

    private record Encoding(List<Codec<?>> codecs) implements Codec<Sums> {
        @Override
        public String id() {
            return codecs.stream().map(Codec::id).collect(Collectors.joining(",", "sums-v1(", ")"));
        }

        @Override
        @SuppressWarnings("unchecked") // Each codec is only ever given the values at its own index.
        public void write(Sums value, ByteWriter out) {
            for (int i = 0; i < codecs.size(); i++) {
                ((Codec<Object>) codecs.get(i)).write(value.part(i), out);
            }
        }

        @Override
        public Sums read(ByteReader in) {
            var parts = new Object[codecs.size()];
            for (int i = 0; i < parts.length; i++) {
                parts[i] = codecs.get(i).read(in);
            }
            return new Sums(parts);
        }
    }
}
