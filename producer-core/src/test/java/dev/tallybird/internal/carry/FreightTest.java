package dev.tallybird.internal.carry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.Either;
import dev.tallybird.Joined;
import dev.tallybird.Pair;
import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class FreightTest {
    private static final List<Supplier<Freight>> MODES =
            List.of(Freight::compact, Freight::selfContained, Freight::durable);

    enum Colour {
        RED,
        GREEN {
            @Override
            public String toString() {
                return "green";
            }
        }
    }

    private record Click(@Nullable String user, long cents, int count, double share, boolean paid, Colour colour) {}

    private record Concrete(
            ArrayList<Long> array,
            LinkedList<Long> linked,
            TreeMap<String, Long> tree,
            LinkedHashSet<String> inserted,
            HashMap<String, Long> hashed,
            SortedSet<String> view) {}

    @SuppressWarnings("ArrayRecordComponent")
    private record Odd(float ratio, char letter, EnumSet<Colour> colours, String... names) {}

    private record Link(@Nullable Link next) {}

    private record Doubling(long amount) {
        Doubling {
            amount *= 2;
        }
    }

    private record Nothing() {}

    @Test
    void valuesComeBackEqualInAnyOrder() {
        List<Object> values = List.of(
                "naïve\0",
                Long.MIN_VALUE,
                7,
                -0.0,
                new BigDecimal("100.00"),
                new BigDecimal("0E+3"),
                Instant.ofEpochSecond(-5, 3),
                new byte[] {0, -1},
                new Nothing(),
                new Click(null, 1, 2, 0.5, true, Colour.GREEN),
                Pair.of("k", new Joined<>(new Either.Left<>(Colour.RED), Optional.empty())),
                Arrays.asList(1, null, Optional.of(2L)),
                List.of(1, 2, 3).subList(1, 3),
                Map.of("a", Set.of(1L, 2L)),
                Collections.singletonMap(null, null));
        for (Supplier<Freight> mode : MODES) {
            Freight writer = mode.get();
            var out = new ByteWriter();
            var starts = new ArrayList<>(List.of(0));
            for (Object value : values) {
                writer.write(value, out);
                starts.add(out.size());
            }
            Freight reader = mode.get();
            reader.learn(writer.classNames());
            for (int i = values.size() - 1; i >= 0; i--) {
                var in = new ByteReader().reset(out.array(), starts.get(i), out.size() - starts.get(i));
                assertThat(reader.read(in)).isEqualTo(values.get(i));
                assertThat(out.size() - in.remaining()).isEqualTo(starts.get(i + 1));
            }
        }
    }

    @Test
    @SuppressWarnings("JdkObsolete")
    void collectionsFitTheirFieldsAndKeepTheirOrder() {
        var tree = new TreeMap<String, Long>(Comparator.reverseOrder());
        tree.putAll(Map.of("a", 1L, "c", 2L));
        var letters = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        letters.addAll(List.of("a", "B"));
        var value = new Concrete(
                new ArrayList<>(List.of(1L)),
                new LinkedList<>(List.of(2L)),
                tree,
                new LinkedHashSet<>(List.of("z", "a", "m")),
                new HashMap<>(tree),
                Collections.unmodifiableSortedSet(letters));
        for (Supplier<Freight> mode : MODES) {
            var copy = (Concrete) copy(mode, value);
            assertThat(copy).isEqualTo(value);
            copy.tree().put("b", 3L);
            assertThat(copy.tree().keySet()).containsExactly("c", "b", "a");
            assertThat(copy.inserted()).containsExactly("z", "a", "m");
            assertThat(copy.view().contains("b")).isTrue();
        }
    }

    @Test
    void otherClassesGoThroughKryoUnlessTheyAreToBeStored() {
        var odd = new Odd(1.5f, 'x', EnumSet.of(Colour.RED), "a", "b");
        var value = List.of(odd, new UUID(1, 2), LocalDate.of(2020, 2, 29), odd);
        assertThat(copy(Freight::compact, value)).usingRecursiveComparison().isEqualTo(value);
        assertThat(copy(Freight::selfContained, value))
                .usingRecursiveComparison()
                .isEqualTo(value);

        var out = new ByteWriter();
        assertThatThrownBy(() -> Freight.durable().write(Pair.of("k", new UUID(1, 2)), out))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContainingAll("java.util.UUID", "use a record of");
        assertThat(out.size()).isZero();
        Freight.selfContained().write(new UUID(1, 2), out);
        assertThatThrownBy(() -> Freight.durable().read(new ByteReader(out.toByteArray())))
                .hasMessageContaining("not written to be stored");
    }

    @Test
    void aRefusedValueLeavesTheWriterUsable() {
        Freight freight = Freight.selfContained();
        var out = new ByteWriter();
        assertThatThrownBy(() -> freight.write(List.of(new Thread[] {Thread.currentThread()}, 1), out))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContaining("java.lang.Thread");
        freight.write(new UUID(3, 4), out);
        assertThat(Freight.selfContained().read(new ByteReader(out.toByteArray())))
                .isEqualTo(new UUID(3, 4));
    }

    @Test
    void nestingIsBounded() {
        var chain = new Link(null);
        for (int i = 1; i < Freight.MAX_DEPTH; i++) {
            chain = new Link(chain);
        }
        var tooLong = new Link(chain);
        for (Supplier<Freight> mode : MODES) {
            int length = 0;
            for (var link = (Link) copy(mode, chain); link != null; link = link.next()) {
                length++;
            }
            assertThat(length).isEqualTo(Freight.MAX_DEPTH);
            assertThatThrownBy(() -> copy(mode, tooLong)).hasMessageContaining("nested more than 500 deep");
        }
    }

    @Test
    void aConstructorThatChangesItsComponentsIsRefused() {
        assertThatThrownBy(() -> copy(Freight::compact, new Doubling(1)))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContaining("the constructor of Doubling changes amount");
    }

    @Test
    void aCompactReaderRefusesAClassThatItWasNotTold() {
        var out = new ByteWriter();
        Freight.compact().write(new Nothing(), out);
        assertThat(out.size()).isEqualTo(5);
        assertThatThrownBy(() -> Freight.compact().read(new ByteReader(out.toByteArray())))
                .hasMessageContaining("not among those that the writers reported");
    }

    private static Object copy(Supplier<Freight> mode, Object value) {
        Freight writer = mode.get();
        var out = new ByteWriter();
        writer.write(value, out);
        Freight reader = mode.get();
        reader.learn(writer.classNames());
        return reader.read(new ByteReader(out.toByteArray()));
    }
}
