package dev.tallybird.testkit;

import static dev.tallybird.testkit.Fixtures.HOUR;
import static dev.tallybird.testkit.Fixtures.MINUTE;
import static dev.tallybird.testkit.Fixtures.count;
import static dev.tallybird.testkit.Fixtures.events;
import static dev.tallybird.testkit.Fixtures.pairs;
import static dev.tallybird.testkit.Fixtures.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tallybird.Change;
import dev.tallybird.Pair;
import dev.tallybird.PlanException;
import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codecs;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Summed;
import dev.tallybird.producer.Tail;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.HybridStore;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** What a sum stores, and what it emits. */
interface SumLaws extends Trial {
    /** The events span 1970's start, and many share a time. Neither the batcher nor the cache may change a total. */
    @Test
    default void sumsKeepTheirOrderUnderAnyBatcherAndCacheSize() {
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
    default void keysAreEqualWhenTheirBytesAre() {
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
    default void aSumOfDeltasEqualsADirectSum() {
        Summed<String, Long> pages = pairs(
                        new Event(0, "a/x", 1),
                        new Event(1, "a/y", 2),
                        new Event(HOUR, "a/x", 4),
                        new Event(HOUR, "b/x", 8))
                .sumByKey(counts("pages"));
        Store<String, Long> passedOn = counts("passed-on");
        Store<String, Long> changed = counts("changed");

        run(Tail.all(
                pages.deltas().flatMapKeys(page -> List.of(page.split("/"))).sumByKey(passedOn),
                pages.mapValues(Change::delta)
                        .flatMapKeys(page -> List.of(page.split("/")))
                        .sumByKey(changed)));

        assertThat(mapOf(passedOn)).isEqualTo(Map.of("a", 7L, "b", 8L, "x", 13L, "y", 2L));
        assertThat(mapOf(changed)).isEqualTo(Map.of("a", 7L, "b", 8L, "x", 13L, "y", 2L));
    }

    @Test
    default void aThresholdIsCrossedOnceUnderAnyCacheSize() {
        var tails = new ArrayList<Tail>();
        var sinks = new ArrayList<Sink<String>>();
        Options options = Options.none();
        for (int size : List.of(0, 1, 10_000)) {
            String name = "cache-" + size;
            Sink<String> alerts = newSink(line -> line);
            List<Event> ones = List.of(
                    new Event(0, "burst", 1),
                    new Event(0, "burst", 1),
                    new Event(1, "slow", 1),
                    new Event(2, "burst", 1),
                    new Event(3, "low", 1),
                    new Event(HOUR, "slow", 1),
                    new Event(2 * HOUR, "slow", 1));
            tails.add(pairs(Source.of(ones, Event::time).withId(name))
                    .sumByKey(counts(name))
                    .filterValues(change -> change.previous().orElse(0L) < 2 && change.total(Monoids.longSum()) >= 2)
                    .keys()
                    .write(alerts)
                    .name(name));
            sinks.add(alerts);
            options = options.andForName(name, new CacheSize(size));
        }

        run(Tail.all(tails.toArray(Tail[]::new)), options);

        assertThat(sinks)
                .allSatisfy(alerts -> assertThat(recordsIn(alerts)).containsExactlyInAnyOrder("burst", "slow"));
    }

    @Test
    default void aChangeKeepsItsEventsTime() {
        Store<String, Long> byTime = counts("by-time");

        run(pairs(
                        new Event(-1, "a", 1),
                        new Event(5, "a", 2),
                        new Event(5, "a", 4),
                        new Event(6, "a", 8),
                        new Event(HOUR, "a", 16))
                .sumByKey(counts("first"))
                .withTime()
                .sumByKey(
                        byTime,
                        (change, out) -> out.emit(
                                "at " + change.time(), change.value().value().delta())));

        assertThat(mapOf(byTime)).isEqualTo(Map.of("at -1", 1L, "at 5", 6L, "at 6", 8L, "at " + HOUR, 16L));
    }

    @Test
    default void aLaterRunsChangesStartFromTheStoredTotal() {
        assumeTrue(kind() != Kind.MEMORY, "the platform stores nothing");
        List<Event> events = List.of(new Event(0, "old", 100), new Event(HOUR, "old", 1), new Event(HOUR, "new", 2));
        Store<String, Long> store = counts("totals");
        Sink<String> sink = newSink(line -> line);

        for (int size : List.of(1, 3)) {
            run(pairs(Source.of(events.subList(0, size), Event::time))
                    .sumByKey(store)
                    .map(change -> change.key() + " " + change.value())
                    .write(sink));
        }

        assertThat(recordsIn(sink))
                .containsExactlyInAnyOrder(
                        "old " + new Change<>(Optional.empty(), 100L),
                        "old " + new Change<>(Optional.of(100L), 1L),
                        "new " + new Change<>(Optional.empty(), 2L));
    }

    @Test
    default void anOnlineChangeStartsFromTheOfflineTotal() {
        assumeTrue(kind() == Kind.ONLINE, "only an online platform reads another layer");
        Store<String, Long> live = counts("totals");
        var store = HybridStore.of(
                live.schema(),
                Fixtures.version(live.schema(), Map.of("old", 100L), HOUR),
                live.onlineLayer().orElseThrow());
        Sink<String> sink = newSink(line -> line);

        run(pairs(new Event(HOUR, "old", 1), new Event(HOUR, "new", 2))
                .sumByKey(store)
                .map(change -> change.key() + " " + change.value().previous())
                .write(sink));

        assertThat(recordsIn(sink)).containsExactlyInAnyOrder("old Optional[100]", "new Optional.empty");
        assertThat(mapOf(store)).isEqualTo(Map.of("old", 101L, "new", 2L));
    }

    @Test
    default void anOrderedSumAfterASumSeesEveryChangeOrFailsAnOnlinePlan() {
        Store<String, String> trail = trails("trail");
        Tail job = pairs(new Event(2, "a", 4), new Event(1, "a", 1), new Event(1, "b", 8), new Event(1, "a", 2))
                .sumByKey(counts("totals"))
                .sumByKey(
                        trail,
                        (change, out) ->
                                out.emit("all", change.key() + change.value().total(Monoids.longSum()) + " "))
                .name("ordered");

        if (kind() == Kind.ONLINE) {
            assertThatThrownBy(() -> run(job))
                    .isInstanceOf(PlanException.class)
                    .hasMessageContainingAll("'ordered'", "commut");
        } else {
            run(job);
            assertThat(mapOf(trail)).isEqualTo(Map.of("all", "a1 b8 a3 a7 "));
        }
    }

    @Test
    default void tiesGoBySourceThenPositionThenBranch() {
        assumeTrue(kind() != Kind.ONLINE, "an online platform takes sources as they come");
        Producer<String> both = events(List.of(new Event(1, "d", 0), new Event(0, "a", 0), new Event(1, "e", 0)))
                .merge(events(List.of(new Event(1, "f", 0), new Event(0, "b", 0), new Event(0, "c", 0))))
                .map(Event::key);
        Store<String, String> trail = trails("trail");

        run(both.flatMap(key -> List.of(key + 1, key + 2))
                .merge(both.map(key -> key + "3 "))
                .sumByKey(trail, (text, out) -> out.emit("all", text)));

        assertThat(mapOf(trail)).isEqualTo(Map.of("all", "a1a2a3 b1b2b3 c1c2c3 d1d2d3 e1e2e3 f1f2f3 "));
    }

    @Test
    default void exactlyTheExpiredKeysVanish() {
        assumeTrue(kind() != Kind.ONLINE, "keys expire as versions advance");
        Store<Long, Long> store = newStore(StoreSchema.of("leases", Codecs.longs(), Monoids.longSum(), Batcher.hours(1))
                .expiring(new Fixtures.AtItsHour()));
        Tail job = events(
                        List.of(new Event(0, "", 1), new Event(0, "", 2), new Event(0, "", 3), new Event(HOUR, "", 3)))
                .sumByKey(store, (event, out) -> out.emit(event.amount(), 1L));

        run(job, Options.none(), new DateRange(0, HOUR));
        assertThat(mapOf(store)).isEqualTo(Map.of(2L, 1L, 3L, 1L));
        run(job, Options.none(), new DateRange(0, 2 * HOUR));
        assertThat(mapOf(store)).isEqualTo(Map.of(3L, 2L));
    }
}
