package dev.tallybird.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tallybird.Pair;
import dev.tallybird.PlanException;
import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.Options;
import dev.tallybird.producer.KeyedProducer;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.producer.Written;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * What a job means on every platform. Extend it in a platform's tests. The expected results come from plain collections,
 * never from another platform.
 *
 * <p>Sources are {@linkplain Source#of lists}, and every event is dated before 1971. Functions must run in the test's JVM.
 */
public abstract class PlatformContract {
    private static final long MINUTE = 60_000;
    private static final long HOUR = 60 * MINUTE;
    private static final Map<UUID, Integer> CALLS = new ConcurrentHashMap<>();

    protected PlatformContract() {}

    /** An empty store in a place of its own. Schemas' names differ within a test, but not between tests. */
    protected abstract <K, V> Store<K, V> newStore(StoreSchema<K, V> schema);

    /** An empty sink in a place of its own. Its records hold no line breaks. */
    protected abstract Sink<String> newSink();

    /**
     * Plans a job and runs it until every event is in its outputs.
     *
     * @throws PlanException if the job cannot be planned
     * @throws TallybirdException if it fails or halts
     */
    protected abstract void run(Tail job, Options options);

    /** What the last run wrote to a sink, in any order. */
    protected abstract List<String> recordsIn(Sink<String> sink);

    /** What the last run left in a store, in any order. */
    protected <K, V> List<Pair<K, V>> totalsIn(Store<K, V> store) {
        var totals = new ArrayList<Pair<K, V>>();
        try (var client = store.openClient()) {
            client.forEach(
                    reading -> totals.add(Pair.of(reading.key(), reading.total().orElseThrow())));
        }
        return totals;
    }

    @Test
    void mapsFiltersAndFlatMaps() {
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
    void keyedOperatorsTouchOnlyTheirSideOfAPair() {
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
    void anEventsTimeCanBeReadAfterAFlatMapAndALookup() {
        Store<String, Long> times = counts("times");
        var service = new ChangeLogService(List.of(new ChangeLogService.Change(HOUR, "a", "known")));

        run(events(List.of(new Event(-5, "ab", 0), new Event(2 * HOUR, "a", 0)))
                .flatMap(event -> List.of(event.key().split("")))
                .lookup(service)
                .withTime()
                .sumByKey(
                        times,
                        (found, out) -> out.emit(
                                found.value().key() + ":"
                                        + found.value().value().orElse("?"),
                                found.time())));

        assertThat(mapOf(times)).isEqualTo(Map.of("a:?", -5L, "b:?", -5L, "a:known", 2 * HOUR));
    }

    @Test
    void mergesKeepEveryValue() {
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
    void aSharedNodeRunsOnce() {
        UUID counter = UUID.randomUUID();
        Producer<String> shared = words("a", "b", "a").map(word -> {
            CALLS.merge(counter, 1, Integer::sum);
            return word;
        });
        Store<String, Long> diamond = counts("diamond");
        Store<String, Long> plain = counts("plain");

        run(Tail.all(
                count(shared.map(word -> word + "1").merge(shared.map(word -> word + "2")), diamond),
                count(shared, plain)));

        assertThat(CALLS.remove(counter)).isEqualTo(3);
        assertThat(mapOf(diamond)).isEqualTo(Map.of("a1", 2L, "b1", 1L, "a2", 2L, "b2", 1L));
        assertThat(mapOf(plain)).isEqualTo(Map.of("a", 2L, "b", 1L));
    }

    @Test
    void alsoRunsBothSidesOnceAndEmitsOnlyTheRight() {
        Sink<String> sink = newSink();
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
    void aWrittenStreamGoesOn() {
        Sink<String> all = newSink();
        Sink<String> some = newSink();
        Store<String, Long> store = counts("counts");

        run(count(words("a", "b", "a").write(all).filter("a"::equals).write(some), store));

        assertThat(recordsIn(all)).containsExactlyInAnyOrder("a", "a", "b");
        assertThat(recordsIn(some)).containsExactly("a", "a");
        assertThat(mapOf(store)).isEqualTo(Map.of("a", 2L));
    }

    @Test
    void aJoinSeesTheServiceStrictlyBeforeEachEventAndKeepsMisses() {
        var homes = new ChangeLogService(List.of(
                new ChangeLogService.Change(10, "ann", "Oslo"), new ChangeLogService.Change(2 * HOUR, "ann", "Rome")));
        Store<String, Long> store = counts("visits");
        List<Event> visits = List.of(
                new Event(10, "ann", 1),
                new Event(11, "ann", 2),
                new Event(HOUR, "bob", 4),
                new Event(2 * HOUR, "ann", 8),
                new Event(2 * HOUR + 1, "ann", 16));

        run(events(visits)
                .mapToPair(visit -> Pair.of(visit.key(), visit.amount()))
                .leftJoin(homes)
                .mapToPair(joined -> Pair.of(
                        joined.key() + " " + joined.value().match().orElse("nowhere"),
                        joined.value().value()))
                .sumByKey(store));

        assertThat(mapOf(store))
                .isEqualTo(Map.of("ann nowhere", 1L, "ann Oslo", 10L, "bob nowhere", 4L, "ann Rome", 16L));
    }

    /** The events span 1970's start, and many share a time. Neither the batcher nor the cache may change a total. */
    @Test
    void sumsKeepTheirOrderUnderAnyBatcherAndCacheSize() {
        var random = new SplittableRandom(1);
        var events = new ArrayList<Event>();
        var sums = new HashMap<String, Long>();
        var trails = new HashMap<String, String>();
        for (long time = -3 * HOUR - 1; time < 3 * HOUR; time += random.nextInt(2) * random.nextLong(MINUTE)) {
            var event = new Event(time, "key" + random.nextInt(9), random.nextLong(-99, 100));
            events.add(event);
            sums.merge(event.key(), event.amount(), Long::sum);
            trails.merge(event.key(), event.amount() + ",", String::concat);
        }
        Producer<Event> source = events(events);
        var tails = new ArrayList<Tail>();
        var expected = new HashMap<Store<String, ?>, Map<String, ?>>();
        Map.of("none", Batcher.hours(1), "one", Batcher.minutes(7), "default", Batcher.days(1))
                .forEach((name, batcher) -> {
                    Store<String, Long> sum =
                            newStore(StoreSchema.of(name + "-sum", Codecs.string(), Monoids.longSum(), batcher));
                    Store<String, String> trail = newStore(
                            StoreSchema.of(name + "-trail", Codecs.string(), Monoids.concatenation(), batcher));
                    tails.add(Tail.all(
                                    source.sumByKey(sum, (event, out) -> out.emit(event.key(), event.amount())),
                                    source.sumByKey(trail, (event, out) -> out.emit(event.key(), event.amount() + ",")))
                            .name(name));
                    expected.put(sum, sums);
                    expected.put(trail, trails);
                });

        run(
                Tail.all(tails.toArray(Tail[]::new)),
                Options.forName("none", new CacheSize(0)).andForName("one", new CacheSize(1)));

        expected.forEach((store, totals) ->
                assertThat(mapOf(store)).as(store.schema().name()).isEqualTo(totals));
    }

    @Test
    void keysAreEqualWhenTheirBytesAre() {
        Store<byte[], Long> arrays = counts("arrays", Codecs.bytes());
        Store<List<String>, Long> lists = counts("lists", Codecs.list(Codecs.string()));
        Store<Event, Long> records = counts("records", Codecs.record(Event.class));
        Producer<String> digits = words("00ff", "", "00", "00ff", "0000");

        run(Tail.all(
                count(digits.map(text -> HexFormat.of().parseHex(text)), arrays),
                count(digits.flatMap(text -> List.of(List.of("x"), Collections.singletonList("x"))), lists),
                count(digits.map(text -> new Event(-text.length(), "k", 7)), records)));

        assertThat(totalsIn(arrays))
                .extracting(total -> HexFormat.of().formatHex(total.key()), Pair::value)
                .containsExactlyInAnyOrder(tuple("00ff", 2L), tuple("", 1L), tuple("00", 1L), tuple("0000", 1L));
        assertThat(mapOf(lists)).isEqualTo(Map.of(List.of("x"), 10L));
        assertThat(mapOf(records))
                .isEqualTo(Map.of(new Event(-4, "k", 7), 3L, new Event(-2, "k", 7), 1L, new Event(0, "k", 7), 1L));
    }

    @Test
    void anEmptyInputGivesEmptyOutputs() {
        Sink<String> sink = newSink();
        Store<String, Long> store = counts("counts");

        run(count(words().write(sink), store));

        assertThat(recordsIn(sink)).isEmpty();
        assertThat(totalsIn(store)).isEmpty();
    }

    @Test
    void aFunctionThatThrowsIsReportedWithItsRecordAndNode() {
        Producer<Integer> numbers = words("1", "2", "three")
                .filter(word -> true)
                .name("before")
                .map(Integer::parseInt)
                .name("parse");

        assertThatThrownBy(() ->
                        run(count(numbers, counts("numbers", Codecs.ints())).name("after")))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContainingAll("element 2", "map #3 in 'parse'", "NumberFormatException", "three");
    }

    @Test
    @SuppressWarnings("NullAway") // Users need not run a null checker.
    void aNullResultIsReportedWithItsRecordAndNode() {
        Map<String, String> known = Map.of("a", "b");

        assertThatThrownBy(() -> run(count(words("a", "z").map(known::get).name("look up"), counts("counts"))))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContainingAll("element 1", "map #2 in 'look up'", "null");
    }

    @Test
    void anOverflowIsReportedWithItsKeyAndStore() {
        Tail job = words("big", "big").sumByKey(counts("totals"), (word, out) -> out.emit(word, Long.MAX_VALUE));

        assertThatThrownBy(() -> run(job))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContainingAll("key big", "store 'totals'", "overflow");
    }

    @Test
    void aCaptureThatCannotBeCarriedFailsThePlan() {
        Thread thread = Thread.currentThread();
        Tail job = count(words("a").map(word -> word + thread.getName()).name("tag"), counts("counts"));

        assertThatThrownBy(() -> run(job))
                .isInstanceOf(PlanException.class)
                .hasMessageContainingAll("map #2 in 'tag'", "Thread");
    }

    @Test
    void anOptionForAnUnknownNameFailsThePlan() {
        Tail job = count(words("a"), counts("counts")).name("words");

        assertThatThrownBy(() -> run(job, Options.forName("wrods", new CacheSize(1))))
                .isInstanceOf(PlanException.class)
                .hasMessageContainingAll("'wrods'", "words");
    }

    private void run(Tail job) {
        run(job, Options.none());
    }

    private Store<String, Long> counts(String name) {
        return counts(name, Codecs.string());
    }

    private <K> Store<K, Long> counts(String name, Codec<K> keys) {
        return newStore(StoreSchema.of(name, keys, Monoids.longSum(), Batcher.hours(1)));
    }

    /** Fails if a key is listed twice. */
    private <K, V> Map<K, V> mapOf(Store<K, V> store) {
        return totalsIn(store).stream().collect(Collectors.toMap(Pair::key, Pair::value));
    }

    private static <K> Tail count(Producer<K> keys, Store<K, Long> store) {
        return keys.sumByKey(store, (key, out) -> out.emit(key, 1L));
    }

    private static Producer<String> words(String... words) {
        return Producer.source(Source.of(List.of(words)));
    }

    private static Producer<Event> events(List<Event> events) {
        return Producer.source(Source.of(events, Event::time));
    }

    private record Event(long time, String key, long amount) implements Serializable {}
}
