package dev.tallybird.codec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Codecs for containers. A one precedes each element and a zero ends a collection. */
final class ContainerCodecs {
    private static final int MORE = 1;
    private static final int END = 0;

    private ContainerCodecs() {}

    record OfOptional<T>(Codec<T> element) implements Codec<Optional<T>> {
        @Override
        public String id() {
            return "optional<" + element.id() + ">";
        }

        @Override
        public void write(Optional<T> value, ByteWriter out) {
            out.writeByte(value.isPresent() ? MORE : END);
            value.ifPresent(present -> element.write(present, out));
        }

        @Override
        public Optional<T> read(ByteReader in) {
            return in.readByte() == END ? Optional.empty() : Optional.of(element.read(in));
        }
    }

    record OfList<T>(Codec<T> element) implements Codec<List<T>> {
        @Override
        public String id() {
            return "list<" + element.id() + ">";
        }

        @Override
        public void write(List<T> values, ByteWriter out) {
            for (T value : values) {
                out.writeByte(MORE);
                element.write(value, out);
            }
            out.writeByte(END);
        }

        @Override
        public byte[] prefix(List<T> start) {
            byte[] whole = encode(start);
            return Arrays.copyOf(whole, whole.length - 1);
        }

        @Override
        public List<T> read(ByteReader in) {
            return Collections.unmodifiableList(readInto(new ArrayList<>(), element, in));
        }
    }

    record OfSet<T>(Codec<T> element) implements Codec<Set<T>> {
        @Override
        public String id() {
            return "set<" + element.id() + ">";
        }

        @Override
        public void write(Set<T> values, ByteWriter out) {
            writeSorted(values.stream().map(element::encode), out);
        }

        @Override
        public Set<T> read(ByteReader in) {
            return Collections.unmodifiableSet(readInto(new LinkedHashSet<>(), element, in));
        }
    }

    record OfMap<K, V>(Codec<K> key, Codec<V> value) implements Codec<Map<K, V>> {
        @Override
        public String id() {
            return "map<" + key.id() + "," + value.id() + ">";
        }

        @Override
        public void write(Map<K, V> map, ByteWriter out) {
            var sorted = new TreeMap<byte[], V>(Arrays::compareUnsigned);
            map.forEach((entryKey, entryValue) -> {
                if (sorted.put(key.encode(entryKey), entryValue) != null) {
                    throw new IllegalArgumentException("two keys of a map have the same encoding: " + entryKey);
                }
            });
            sorted.forEach((encodedKey, entryValue) -> {
                out.writeByte(MORE);
                out.writeBytes(encodedKey);
                value.write(entryValue, out);
            });
            out.writeByte(END);
        }

        @Override
        public Map<K, V> read(ByteReader in) {
            var map = new LinkedHashMap<K, V>();
            while (in.readByte() != END) {
                map.put(key.read(in), value.read(in));
            }
            return Collections.unmodifiableMap(map);
        }
    }

    private static void writeSorted(Stream<byte[]> elements, ByteWriter out) {
        var sorted = new TreeSet<byte[]>(Arrays::compareUnsigned);
        elements.forEach(sorted::add);
        for (byte[] element : sorted) {
            out.writeByte(MORE);
            out.writeBytes(element);
        }
        out.writeByte(END);
    }

    private static <T, C extends Collection<T>> C readInto(C values, Codec<T> element, ByteReader in) {
        while (in.readByte() != END) {
            values.add(element.read(in));
        }
        return values;
    }
}
