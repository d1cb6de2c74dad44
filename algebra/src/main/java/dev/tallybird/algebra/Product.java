package dev.tallybird.algebra;

import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import dev.tallybird.codec.internal.Records;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Sums each part of a value with its own semigroup. The codec must write the parts one after another, and nothing else. */
record Product<T>(String id, Codec<T> codec, Shape<T> shape, List<Semigroup<Object>> parts) implements Semigroup<T> {
    /** A product that is a monoid if all its parts are. */
    @SuppressWarnings("unchecked") // Each part is only ever given the values at its own index.
    static <T> Semigroup<T> of(String id, Codec<T> codec, Shape<T> shape, List<? extends Semigroup<?>> parts) {
        var product = new Product<>(id, codec, shape, (List<Semigroup<Object>>) List.copyOf(parts));
        return parts.stream().allMatch(Monoid.class::isInstance) ? new WithZero<>(product) : product;
    }

    static <R extends Record> Semigroup<R> ofRecord(Class<R> type, Map<String, ? extends Semigroup<?>> byName) {
        var codecs = new HashMap<String, Codec<?>>();
        byName.forEach((name, part) -> codecs.put(name, part.codec()));
        var id = new StringJoiner(",", "product(", ")");
        var parts = new ArrayList<Semigroup<?>>();
        for (RecordComponent component : type.getRecordComponents()) {
            Semigroup<?> part = byName.get(component.getName());
            if (part == null) {
                throw new IllegalArgumentException(Records.place(component) + " has no semigroup; the names given are "
                        + new TreeSet<>(byName.keySet()));
            }
            id.add(component.getName() + ":" + part.id());
            parts.add(part);
        }
        return of(id.toString(), Codecs.record(type, codecs), new RecordShape<>(type), parts);
    }

    @Override
    public T plus(T older, T newer) {
        var sums = new Object[parts.size()];
        Arrays.setAll(sums, i -> parts.get(i).plus(shape.part(older, i), shape.part(newer, i)));
        return shape.build(sums);
    }

    @Override
    public boolean isCommutative() {
        return parts.stream().allMatch(Semigroup::isCommutative);
    }

    @Override
    public Accumulator<T> newAccumulator() {
        return new ProductAccumulator<>(shape, parts);
    }

    private record WithZero<T>(Product<T> product) implements Monoid<T> {
        @Override
        public String id() {
            return product.id();
        }

        @Override
        public Codec<T> codec() {
            return product.codec();
        }

        @Override
        public T zero() {
            return product.shape()
                    .build(product.parts().stream()
                            .map(part -> ((Monoid<Object>) part).zero())
                            .toArray());
        }

        @Override
        public T plus(T older, T newer) {
            return product.plus(older, newer);
        }

        @Override
        public boolean isCommutative() {
            return product.isCommutative();
        }

        @Override
        public Accumulator<T> newAccumulator() {
            return product.newAccumulator();
        }
    }
}
