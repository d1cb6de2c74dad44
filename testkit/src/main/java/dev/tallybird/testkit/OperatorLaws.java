package dev.tallybird.testkit;

import static dev.tallybird.testkit.Fixtures.HOUR;
import static dev.tallybird.testkit.Fixtures.count;
import static dev.tallybird.testkit.Fixtures.events;
import static dev.tallybird.testkit.Fixtures.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tallybird.Counter;
import dev.tallybird.Pair;
import dev.tallybird.producer.KeyedProducer;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Summed;
import dev.tallybird.producer.Tail;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What each stateless operator emits. */
interface OperatorLaws extends Trial {
    @Test
    default void mapsFiltersAndFlatMaps() {
        List<String> lines = List.of("to be or", "", "not to be", "é 鳥 to");
        Store<String, Long> chained = counts("chained");
        Store<String, Long> emitted = counts("emitted");
        Producer<String> source = Producer.source(Source.of(lines));

        run(Tail.all(
                source.map(line -> line.replace("be", "see"))
                        .flatMap(line -> List.of(line.split(" ")))
                        .filter(word -> !word.isEmpty() && !word.equals("or"))
                        .mapToPair(word -> Pair.of(word, 1L))
                        .sumByKey(chained),
                source.sumByKey(emitted, (line, out) -> {
                    if (line.contains("be")) {
                        out.emit("lines", 1L);
                        out.emit("characters", (long) line.length());
                        out.emit("", 0L);
                    }
                })));

        assertThat(mapOf(chained)).isEqualTo(Map.of("to", 3L, "see", 2L, "not", 1L, "é", 1L, "鳥", 1L));
        assertThat(mapOf(emitted)).isEqualTo(Map.of("lines", 2L, "characters", 17L, "", 0L));
    }

    @Test
    default void keyedOperatorsTouchOnlyTheirSideOfAPair() {
        KeyedProducer<String, Long> pairs = events(
                        List.of(new Event(0, "a/b", 2), new Event(0, "b", 3), new Event(0, "c", 40)))
                .mapToPair(event -> Pair.of(event.key(), event.amount()));
        Store<String, Long> byKeys = counts("by-keys");
        Store<String, Long> byValues = counts("by-values");
        Store<String, Long> swapped = counts("swapped");
        Store<String, Long> parts = counts("parts");

        run(Tail.all(
                pairs.flatMapKeys(key -> List.of(key.split("/")))
                        .filterKeys(key -> !key.equals("c"))
                        .mapKeys(key -> key + "!")
                        .sumByKey(byKeys),
                pairs.filterValues(amount -> amount < 10)
                        .flatMapValues(amount -> List.of(amount, 100L))
                        .mapValues(amount -> -amount)
                        .sumByKey(byValues),
                pairs.swap()
                        .mapKeys(amount -> "#" + amount % 2)
                        .mapValues(key -> (long) key.length())
                        .sumByKey(swapped),
                count(
                        pairs.keys()
                                .merge(pairs.values()
                                        .optionMap(amount -> Optional.of("many").filter(word -> amount > 2))),
                        parts)));

        assertThat(mapOf(byKeys)).isEqualTo(Map.of("a!", 2L, "b!", 5L));
        assertThat(mapOf(byValues)).isEqualTo(Map.of("a/b", -102L, "b", -103L));
        assertThat(mapOf(swapped)).isEqualTo(Map.of("#0", 4L, "#1", 1L));
        assertThat(mapOf(parts)).isEqualTo(Map.of("a/b", 1L, "b", 1L, "c", 1L, "many", 2L));
    }

    @Test
    default void aWrittenStreamGoesOn() {
        Sink<String> all = newSink(line -> line);
        Sink<String> some = newSink(line -> line);
        Store<String, Long> store = counts("counts");

        run(count(words("a", "b", "a").write(all).filter("a"::equals).write(some), store));

        assertThat(recordsIn(all)).containsExactlyInAnyOrder("a", "a", "b");
        assertThat(recordsIn(some)).containsExactly("a", "a");
        assertThat(mapOf(store)).isEqualTo(Map.of("a", 2L));
    }

    @Test
    default void anEmptyInputGivesEmptyOutputs() {
        Sink<String> sink = newSink(line -> line);
        Store<String, Long> store = counts("counts");

        run(count(words().write(sink), store));

        assertThat(recordsIn(sink)).isEmpty();
        assertThat(totalsIn(store)).isEmpty();
    }

    @Test
    default void anExpansionMayBeEmptyOrFivefoldAndNeedsNoStore() {
        Producer<String> source = words("a", "b", "a");
        Store<String, Long> none = counts("none");
        Store<String, Long> dropped = counts("dropped");
        Store<String, Long> fivefold = counts("fivefold");
        Sink<String> sink = newSink(line -> line);

        run(Tail.all(
                count(source.flatMap(word -> List.<String>of()), none),
                count(source.optionMap(word -> Optional.<String>empty()).flatMap(word -> List.of(word, word)), dropped),
                count(source.optionMap(Optional::of).flatMap(word -> Collections.nCopies(5, word)), fivefold),
                words("x y", "y").flatMap(line -> List.of(line.split(" "))).write(sink)));

        assertThat(totalsIn(none)).isEmpty();
        assertThat(totalsIn(dropped)).isEmpty();
        assertThat(mapOf(fivefold)).isEqualTo(Map.of("a", 10L, "b", 5L));
        assertThat(recordsIn(sink)).containsExactlyInAnyOrder("x", "y", "y");
    }

    @Test
    default void aCounterCountsEachInvocationOnce() {
        var lines = new Counter("lines");
        var letters = new Counter("letters");
        var added = new Counter("added");
        var passed = new Counter("passed");
        Producer<String> words = words("ab c", "", "c")
                .flatMap(line -> {
                    lines.increment();
                    return line.isEmpty() ? List.<String>of() : List.of(line.split(" "));
                })
                .filter(word -> {
                    letters.add(word.length());
                    return true;
                });
        Summed<String, Long> first = words.sumByKey(counts("first"), (word, out) -> {
            added.increment();
            out.emit(word, 2L);
        });

        Map<String, Long> counted = run(Tail.all(
                count(words, counts("second")),
                first.mapValues(change -> {
                            passed.add(change.delta());
                            return change.delta();
                        })
                        .sumByKey(counts("third"))));

        assertThat(counted).isEqualTo(Map.of("lines", 3L, "letters", 4L, "added", 3L, "passed", 6L));
    }

    @Test
    default void aSecondJobReadsASinkWithItsTimes() {
        Optional<Pair<Sink<String>, Source<String>>> relay = newRelay();
        assumeTrue(relay.isPresent(), "the platform has no sink that can be read");
        Store<String, Long> times = counts("times");

        run(events(List.of(new Event(-1, "a b", 0), new Event(HOUR, "c", 0)))
                .flatMap(event -> List.of(event.key().split(" ")))
                .write(relay.orElseThrow().key()));
        run(Producer.source(relay.orElseThrow().value())
                .withTime()
                .sumByKey(times, (word, out) -> out.emit(word.value(), word.time())));

        assertThat(mapOf(times)).isEqualTo(Map.of("a", -1L, "b", -1L, "c", HOUR));
    }
}
