package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

record SetUnion<T>(Codec<T> element) implements Monoid<Set<T>> {
    @Override
    public String id() {
        return "set";
    }

    @Override
    public Codec<Set<T>> codec() {
        return Codecs.set(element);
    }

    @Override
    public Set<T> zero() {
        return Set.of();
    }

    @Override
    public Set<T> plus(Set<T> older, Set<T> newer) {
        return sumAll(List.of(older, newer));
    }

    @Override
    public boolean isCommutative() {
        return true;
    }

    @Override
    public Accumulator<Set<T>> newAccumulator() {
        return new InPlace<>(new KeyTables<>(element));
    }

    private record InPlace<T>(KeyTables<T> sums) implements Accumulator<Set<T>> {
        @Override
        public long start(Set<T> value) {
            return add(sums.newTable(), value);
        }

        @Override
        public long add(long state, Set<T> newer) {
            for (T member : newer) {
                sums.put(state, member);
            }
            return state;
        }

        @Override
        public long startEncoded(ByteReader value) {
            return addEncoded(sums.newTable(), value);
        }

        @Override
        public long addEncoded(long state, ByteReader newer) {
            while (newer.readByte() != KeyTables.END) {
                sums.putEncoded(state, newer);
            }
            return state;
        }

        @Override
        public Set<T> get(long state) {
            var members = new LinkedHashSet<T>();
            sums.forEach(state, (member, key) -> members.add(member));
            return Collections.unmodifiableSet(members);
        }

        @Override
        public void write(long state, ByteWriter out) {
            sums.write(state, out, key -> {});
        }

        @Override
        public long footprint() {
            return sums.footprint();
        }

        @Override
        public void clear() {
            sums.clear();
        }
    }
}
