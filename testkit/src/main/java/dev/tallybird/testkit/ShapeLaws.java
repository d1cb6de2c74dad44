package dev.tallybird.testkit;

import static dev.tallybird.testkit.Fixtures.count;
import static dev.tallybird.testkit.Fixtures.pairs;
import static dev.tallybird.testkit.Fixtures.words;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.Change;
import dev.tallybird.Counter;
import dev.tallybird.Pair;
import dev.tallybird.producer.KeyedProducer;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Summed;
import dev.tallybird.producer.Tail;
import dev.tallybird.producer.Written;
import dev.tallybird.sink.Sink;
import dev.tallybird.store.Store;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Graphs that fork, meet again, or are very large. */
interface ShapeLaws extends Trial {
    @Test
    default void mergesKeepEveryValue() {
        Producer<String> first = words("a", "b", "a");
        Producer<String> second = words("b", "c");
        Store<String, Long> merged = counts("merged");
        Store<String, Long> doubled = counts("doubled");
        Store<String, Long> sides = counts("sides");
        Store<String, Long> twoSums = counts("two-sums");

        run(Tail.all(
                count(first.merge(second), merged),
                count(first.merge(first), doubled),
                count(first.either(second).map(side -> side.fold(left -> "L" + left, right -> "R" + right)), sides),
                count(first, twoSums),
                second.sumByKey(twoSums, (word, out) -> out.emit(word, 10L))));

        assertThat(mapOf(merged)).isEqualTo(Map.of("a", 2L, "b", 2L, "c", 1L));
        assertThat(mapOf(doubled)).isEqualTo(Map.of("a", 4L, "b", 2L));
        assertThat(mapOf(sides)).isEqualTo(Map.of("La", 2L, "Lb", 1L, "Rb", 1L, "Rc", 1L));
        assertThat(mapOf(twoSums)).isEqualTo(Map.of("a", 2L, "b", 11L, "c", 10L));
    }

    @Test
    default void alsoRunsBothSidesOnceAndEmitsOnlyTheRight() {
        Sink<String> sink = newSink(line -> line);
        Store<String, Long> left = counts("left");
        Store<String, Long> right = counts("right");
        Store<String, Long> keyed = counts("keyed");
        Written<String> written = words("w", "w").write(sink);
        Tail summed = count(words("a", "a"), left);

        run(Tail.all(
                written.also(written),
                summed.also(summed),
                count(written.also(words("b")), right),
                summed.also(words("c").mapToPair(word -> Pair.of(word, 5L))).sumByKey(keyed)));

        assertThat(recordsIn(sink)).containsExactly("w", "w");
        assertThat(mapOf(left)).isEqualTo(Map.of("a", 2L));
        assertThat(mapOf(right)).isEqualTo(Map.of("b", 1L));
        assertThat(mapOf(keyed)).isEqualTo(Map.of("c", 5L));
    }

    @Test
    default void aSharedNodeRunsOnce() {
        var calls = new Counter("calls");
        Sink<String> sink = newSink(line -> line);
        Written<String> shared = words("a", "b", "a")
                .map(word -> {
                    calls.increment();
                    return word;
                })
                .write(sink);
        Store<String, Long> diamond = counts("diamond");
        Store<String, Long> plain = counts("plain");
        Store<String, Long> later = counts("later");
        Summed<String, Long> summed = count(shared, plain);
        Producer<String> branches =
                shared.flatMap(word -> List.of(word + "1")).merge(shared.flatMap(word -> List.of(word + "2")));

        Map<String, Long> counted = run(Tail.all(
                shared.also(count(branches, diamond)),
                summed.also(summed.mapValues(Change::delta).sumByKey(later))));

        assertThat(counted).isEqualTo(Map.of("calls", 3L));
        assertThat(recordsIn(sink)).containsExactlyInAnyOrder("a", "a", "b");
        assertThat(mapOf(diamond)).isEqualTo(Map.of("a1", 2L, "b1", 1L, "a2", 2L, "b2", 1L));
        assertThat(mapOf(plain)).isEqualTo(Map.of("a", 2L, "b", 1L));
        assertThat(mapOf(later)).isEqualTo(Map.of("a", 2L, "b", 1L));
    }

    @Test
    default void fourSourcesOneOfThemJoinedSumToTheirUnion() {
        var names = new ChangeLogService(List.of(new ChangeLogService.Entry(-1, "4", "a")));
        Producer<String> joined = words("4", "5").lookup(names).values().optionMap(name -> name);
        Store<String, Long> store = counts("union");

        run(count(words("a").merge(words("a", "b")).merge(words("c").merge(joined)), store));

        assertThat(mapOf(store)).isEqualTo(Map.of("a", 3L, "b", 1L, "c", 1L));
    }

    @Test
    default void aChainOfTenThousandNodesRuns() {
        KeyedProducer<String, Long> chain = pairs(new Event(0, "a", 1), new Event(1, "b", 2));
        for (int i = 0; i < 5_000; i++) {
            chain = chain.mapValues(amount -> amount + 1).flatMapValues(amount -> List.of(amount + 2));
        }
        Store<String, Long> store = counts("chain");

        run(chain.sumByKey(store));

        assertThat(mapOf(store)).isEqualTo(Map.of("a", 15_001L, "b", 15_002L));
    }

    /** There are 2^50 paths, and each value takes the one that its bits spell. */
    @Test
    default void fiftyStackedDiamondsRun() {
        long all = (1L << 50) - 1;
        KeyedProducer<String, Long> stack =
                pairs(new Event(0, "none", 0), new Event(0, "all", all), new Event(0, "some", 0xCAFE_F00DL));
        for (int level = 0; level < 50; level++) {
            long bit = 1L << level;
            stack = stack.filterValues(bits -> (bits & bit) == 0)
                    .mapValues(bits -> bits + bit)
                    .merge(stack.filterValues(bits -> (bits & bit) != 0).mapValues(bits -> bits - bit));
        }
        Store<String, Long> store = counts("flipped");

        run(stack.sumByKey(store));

        assertThat(mapOf(store)).isEqualTo(Map.of("none", all, "all", 0L, "some", all ^ 0xCAFE_F00DL));
    }
}
