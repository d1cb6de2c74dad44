package dev.tallybird.algebra;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Stores hold these ids and bytes, so a change here makes them unreadable. */
class StoredFormsTest {
    private record Visit(String page, long count) {}

    private static final Codec<Integer> INTS = Codecs.ints();

    @Test
    void numbersAndLogic() {
        assertStored(Monoids.longSum(), "long-sum", "long", 1L, "81");
        assertStored(Monoids.intSum(), "int-sum", "int", -1, "7f");
        assertStored(Monoids.doubleSum(), "double-sum", "double", 1.0, "bff0000000000000");
        assertStored(Monoids.decimalSum(), "decimal-sum", "decimal", new BigDecimal("1.5"), "81810f");
        assertStored(Monoids.bigIntegerSum(), "big-integer-sum", "big-integer", BigInteger.valueOf(128), "820080");
        assertStored(Monoids.and(), "and", "boolean", true, "01");
        assertStored(Monoids.or(), "or", "boolean", false, "00");
    }

    @Test
    void choices() {
        assertStored(Semigroups.min(INTS), "min", "int", 1, "81");
        assertStored(Semigroups.max(Codecs.string()), "max", "string", "a", "6100");
        assertStored(Semigroups.minBy(INTS, "size", value -> Math.abs(value)), "min-by(size)", "int", 1, "81");
        assertStored(Semigroups.maxBy(INTS, "size", value -> Math.abs(value)), "max-by(size)", "int", 1, "81");
        assertStored(Semigroups.first(INTS), "first", "int", 1, "81");
        assertStored(Semigroups.last(INTS), "last", "int", 1, "81");
    }

    @Test
    void containers() {
        assertStored(Monoids.concatenation(), "concatenation", "string", "a", "6100");
        assertStored(Monoids.optional(Monoids.intSum()), "optional<int-sum>", "optional<int>", Optional.of(1), "0181");
        assertStored(Monoids.list(INTS), "list", "list<int>", List.of(2, 1), "0182018100");
        assertStored(Monoids.set(INTS), "set", "set<int>", Set.of(2, 1), "0181018200");
        assertStored(Monoids.map(INTS, Monoids.or()), "map<or>", "map<int,boolean>", Map.of(2, true), "01820100");
        assertStored(
                Semigroups.product(
                        Visit.class, Map.of("count", Monoids.longSum(), "page", Semigroups.last(Codecs.string()))),
                "product(page:last,count:long-sum)",
                "record(page:string,count:long)",
                new Visit("a", 1),
                "610081");
    }

    @Test
    void aggregators() {
        assertSumOfTwoAndOne(Aggregators.count(), "long-sum", "long", "82");
        assertSumOfTwoAndOne(Aggregators.average(), "average", "average-v1", "82c008000000000000");
        assertSumOfTwoAndOne(
                Aggregators.moments(),
                "moments",
                "moments-v1",
                "82bff8000000000000bfe00000000000008000000000000000bfc0000000000000");
        assertSumOfTwoAndOne(
                Aggregators.<Integer>decayed(Duration.ofMillis(1), Integer::longValue, input -> 1),
                "decayed-sum(1ms)",
                "decayed-v1",
                "bff800000000000082");
        assertSumOfTwoAndOne(Aggregators.largest(5, INTS), "largest(5)", "list<int>", "0182018100");
        assertSumOfTwoAndOne(Aggregators.smallest(5, INTS), "smallest(5)", "list<int>", "0181018200");
        assertSumOfTwoAndOne(
                Aggregators.largestBy(1, INTS, "minus", input -> -input), "largest-by(1,minus)", "list<int>", "018100");
        assertSumOfTwoAndOne(
                Aggregators.smallestBy(1, INTS, "minus", input -> -input),
                "smallest-by(1,minus)",
                "list<int>",
                "018200");
        assertSumOfTwoAndOne(
                Aggregators.into(Map::entry, Aggregators.count(), Aggregators.min(INTS)),
                "sums(long-sum,min)",
                "sums-v1(long,int)",
                "8281");
    }

    private static <S> void assertSumOfTwoAndOne(
            Aggregator<? super Integer, S, ?> aggregator, String id, String codecId, String hex) {
        assertStored(
                aggregator.semigroup(),
                id,
                codecId,
                aggregator.semigroup().plus(aggregator.prepare(2), aggregator.prepare(1)),
                hex);
    }

    private static <T> void assertStored(Semigroup<T> semigroup, String id, String codecId, T value, String hex) {
        assertThat(semigroup.id()).isEqualTo(id);
        assertThat(semigroup.codec().id()).isEqualTo(codecId);
        assertThat(HexFormat.of().formatHex(semigroup.codec().encode(value))).isEqualTo(hex);
        assertThat(semigroup.codec().decode(HexFormat.of().parseHex(hex))).isEqualTo(value);
    }
}
