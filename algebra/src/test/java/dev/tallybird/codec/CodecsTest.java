package dev.tallybird.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class CodecsTest {
    private enum Colour {
        RED
    }

    private record Visit(String page, int count) {}

    private record Priced(List<Float> prices) {}

    private record Tree(Optional<Tree> parent) {}

    private record Generic<T>(T value) {}

    private record Trip(Visit first, Visit last) {}

    /** Stores hold these bytes and ids, so a change here makes them unreadable. */
    @Test
    void theStoredFormsNeverChange() {
        assertStored(Codecs.longs(), "long", 0L, "80");
        assertStored(Codecs.longs(), "long", -64L, "40");
        assertStored(Codecs.longs(), "long", 64L, "c040");
        assertStored(Codecs.longs(), "long", -65L, "3fbf");
        assertStored(Codecs.longs(), "long", Long.MAX_VALUE, "c77fffffffffffffff");
        assertStored(Codecs.longs(), "long", Long.MIN_VALUE, "388000000000000000");
        assertStored(Codecs.ints(), "int", 256, "c10100");
        assertStored(Codecs.string(), "string", "a\0\1é\ud800", "6101010102ff00e9d8000000");
        assertStored(Codecs.doubles(), "double", 1.0, "bff0000000000000");
        assertStored(Codecs.doubles(), "double", -1.0, "400fffffffffffff");
        assertStored(Codecs.booleans(), "boolean", true, "01");
        assertStored(Codecs.decimal(), "decimal", new BigDecimal("1.5"), "81810f");
        assertStored(Codecs.bigInteger(), "big-integer", BigInteger.valueOf(-129), "82ff7f");
        assertStored(Codecs.instant(), "instant", Instant.ofEpochSecond(-1, 2), "7f82");
        assertStored(Codecs.bytes(), "bytes", new byte[] {0, -1}, "8200ff");
        assertStored(Codecs.enumOf(Colour.class), "enum", Colour.RED, "52454400");
        assertStored(Codecs.optional(Codecs.ints()), "optional<int>", Optional.of(1), "0181");
        assertStored(Codecs.optional(Codecs.ints()), "optional<int>", Optional.empty(), "00");
        assertStored(Codecs.list(Codecs.ints()), "list<int>", List.of(2, 1), "0182018100");
        assertStored(Codecs.set(Codecs.ints()), "set<int>", new LinkedHashSet<>(List.of(2, -1)), "017f018200");
        assertStored(
                Codecs.map(Codecs.ints(), Codecs.booleans()),
                "map<int,boolean>",
                new TreeMap<>(Map.of(1, true, 2, false)).descendingMap(),
                "01810101820000");
        assertStored(Codecs.record(Visit.class), "record(page:string,count:int)", new Visit("a", 1), "610081");
    }

    @Test
    void equivalentValuesAreOneKey() {
        Codec<BigDecimal> decimal = Codecs.decimal();
        assertThat(decimal.encode(new BigDecimal("100.00"))).isEqualTo(decimal.encode(new BigDecimal("1e2")));
        assertThat(decimal.encode(new BigDecimal("0.000"))).isEqualTo(decimal.encode(BigDecimal.ZERO));
        assertThat(Codecs.set(decimal).encode(Set.of(new BigDecimal("1.0"), BigDecimal.ONE)))
                .isEqualTo(Codecs.set(decimal).encode(Set.of(BigDecimal.ONE)));
        assertThat(Codecs.doubles().encode(Double.longBitsToDouble(-1)))
                .isEqualTo(Codecs.doubles().encode(Double.NaN));
    }

    @Test
    void aMapThatWouldLoseAValueIsRefused() {
        Map<BigDecimal, Integer> map = Map.of(new BigDecimal("1.0"), 1, BigDecimal.ONE, 2);

        assertThatThrownBy(() -> Codecs.map(Codecs.decimal(), Codecs.ints()).encode(map))
                .hasMessageContaining("two keys of a map have the same encoding");
    }

    @Test
    void aNumberOutOfRangeIsRefusedBeforeItIsUsed() {
        for (long number : new long[] {-1, Integer.MAX_VALUE, Long.MAX_VALUE}) {
            assertThatThrownBy(() -> Codecs.bytes().decode(Codecs.longs().encode(number)))
                    .hasMessageContaining("another codec");
        }
        assertThatThrownBy(() -> Codecs.ints().decode(Codecs.longs().encode(1L << 31)))
                .hasMessageContaining("another codec");
    }

    @Test
    void derivationNamesWhatItCannotHandle() {
        assertThatThrownBy(() -> Codecs.record(Priced.class)).hasMessageContainingAll("Priced.prices", "Float");
        assertThatThrownBy(() -> Codecs.record(Tree.class)).hasMessageContaining("Tree: it contains itself");
        assertThatThrownBy(() -> Codecs.record(Generic.class)).hasMessageContaining("Generic.value");
        assertThatThrownBy(() -> Codecs.record(Trip.class).encode(new Trip(new Visit("a", 1), new Visit(null, 1))))
                .hasMessageContaining("Visit.page is null");
    }

    private static <T> void assertStored(Codec<T> codec, String id, T value, String hex) {
        assertThat(codec.id()).isEqualTo(id);
        assertThat(HexFormat.of().formatHex(codec.encode(value))).isEqualTo(hex);
        assertThat(codec.decode(HexFormat.of().parseHex(hex))).isEqualTo(value);
    }
}
