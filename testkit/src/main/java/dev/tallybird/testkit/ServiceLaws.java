package dev.tallybird.testkit;

import static dev.tallybird.testkit.Fixtures.HOUR;
import static dev.tallybird.testkit.Fixtures.count;
import static dev.tallybird.testkit.Fixtures.events;
import static dev.tallybird.testkit.Fixtures.pairs;
import static dev.tallybird.testkit.Fixtures.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.Trapped;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codecs;
import dev.tallybird.option.BroadcastLimit;
import dev.tallybird.option.Options;
import dev.tallybird.producer.KeyedProducer;
import dev.tallybird.producer.Tail;
import dev.tallybird.service.Service;
import dev.tallybird.service.Timeline;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins against what lies outside the job. */
interface ServiceLaws extends Trial {
    @Test
    default void anEventsTimeCanBeReadAfterAFlatMapAndALookup() {
        Store<String, Long> times = counts("times");
        var service = new ChangeLogService(List.of(new ChangeLogService.Entry(HOUR, "a", "known")));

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
    default void aJoinSeesTheServiceStrictlyBeforeEachEventAndKeepsMisses() {
        var homes = new ChangeLogService(List.of(
                new ChangeLogService.Entry(10, "ann", "Oslo"), new ChangeLogService.Entry(2 * HOUR, "ann", "Rome")));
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

    @Test
    default void aLookupCanKeepOnlyItsHitsAndRepeatedRowsSurvive() {
        var names = new ChangeLogService(List.of(new ChangeLogService.Entry(-1, "1", "one")));
        Sink<String> hits = newSink(line -> line);

        run(words("1 2", "1")
                .flatMap(line -> List.of(line.split(" ")))
                .lookup(names)
                .flatMapValues(name -> name.stream().toList())
                .map(hit -> hit.key() + " " + hit.value())
                .write(hits));

        assertThat(recordsIn(hits)).containsExactly("1 one", "1 one");
    }

    @ParameterizedTest(name = "BroadcastLimit({0})")
    @ValueSource(longs = {0, 1 << 20})
    default void eachRuleOfATimelineAnswersAsOfTheEvent(long broadcastLimit) {
        // Out of order, with a tie at 20. An amount of 0 removes the key.
        List<Event> updates = List.of(
                new Event(HOUR, "a", 0),
                new Event(10, "a", 1),
                new Event(20, "a", 2),
                new Event(20, "a", 4),
                new Event(2 * HOUR, "a", 8));
        Event[] probes = LongStream.of(10, 11, 20, 24, 25, HOUR, HOUR + 1, 2 * HOUR + 1)
                .mapToObj(time -> new Event(time, "a", time))
                .toArray(Event[]::new);
        KeyedProducer<String, Long> asked = pairs(probes).merge(pairs(new Event(11, "b", -1)));
        var sums = Store.inMemory(StoreSchema.of("sums", Codecs.string(), Monoids.longSum(), Batcher.hours(1)));
        Map<Service<String, Long>, String> answers = Map.of(
                timeline(
                                List.of(new Event(HOUR, "a", 7), new Event(0, "a", 7), new Event(0, "c", 1)),
                                new Timeline.Unique<>()),
                        "7 7 7 7 7 7 7 7",
                timeline(updates, new Timeline.Latest<>(Long.MAX_VALUE)), "- 1 1 4 4 4 - 8",
                timeline(updates, new Timeline.Latest<>(5)), "- 1 - 4 - - - 8",
                timeline(updates, new Timeline.Sum<>(sums)), "- 1 1 7 7 7 7 15");
        var sinks = new HashMap<Sink<String>, String>();
        var tails = new ArrayList<Tail>();
        answers.forEach((service, expected) -> {
            Sink<String> sink = newSink(line -> line);
            sinks.put(sink, expected);
            tails.add(Fixtures.shown(asked.leftJoin(service)).write(sink));
        });

        run(Tail.all(tails.toArray(Tail[]::new)), Options.defaults(new BroadcastLimit(broadcastLimit)));

        sinks.forEach((sink, expected) -> {
            List<String> matches = List.of(expected.split(" "));
            var lines = new ArrayList<>(List.of("b -1=-"));
            for (int i = 0; i < probes.length; i++) {
                lines.add("a " + probes[i].time() + "=" + matches.get(i));
            }
            assertThat(recordsIn(sink)).containsExactlyInAnyOrderElementsOf(lines);
        });
    }

    /** The version says 100 where the updates that it covers say 1, which shows which of them was read. */
    @ParameterizedTest(name = "BroadcastLimit({0})")
    @ValueSource(longs = {0, 1 << 20})
    default void aSummedTimelineStartsFromAVersion(long broadcastLimit) {
        assumeTrue(kind() != Kind.ONLINE, "an online run has no start to choose a version by");
        var schema = StoreSchema.of("sums", Codecs.string(), Monoids.longSum(), Batcher.hours(1));
        var snapshots = Store.offline(schema, Fixtures.version(schema, Map.of("a", 100L, "b", 7L), HOUR));
        Service<String, Long> service = timeline(
                List.of(new Event(HOUR - 1, "a", 1), new Event(HOUR, "a", 2), new Event(HOUR, "c", 4)),
                new Timeline.Sum<>(snapshots));
        Store<String, Long> seen = counts("seen");

        run(
                count(
                        Fixtures.shown(pairs(
                                        new Event(HOUR, "a", 1),
                                        new Event(HOUR + 1, "a", 2),
                                        new Event(HOUR + 1, "b", 3),
                                        new Event(HOUR + 1, "c", 4))
                                .leftJoin(service)),
                        seen),
                Options.defaults(new BroadcastLimit(broadcastLimit)),
                new DateRange(HOUR, 2 * HOUR));

        assertThat(mapOf(seen)).isEqualTo(Map.of("a 1=100", 1L, "a 2=102", 1L, "b 3=7", 1L, "c 4=4", 1L));
    }

    @ParameterizedTest(name = "BroadcastLimit({0})")
    @ValueSource(longs = {0, 1 << 20})
    default void twoValuesForAUniqueKeyStopEvenAJobWithATrap(long broadcastLimit) {
        Service<String, Long> table =
                timeline(List.of(new Event(0, "twice", 1), new Event(0, "twice", 2)), new Timeline.Unique<>());
        Tail job = count(Fixtures.shown(pairs(new Event(1, "twice", 0)).leftJoin(table)), counts("seen"))
                .trap(newSink(Trapped::toLine));

        assertThatThrownBy(() -> run(job, Options.defaults(new BroadcastLimit(broadcastLimit))))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContaining("twice");
    }

    private static Service<String, Long> timeline(List<Event> updates, Timeline.Rule<String, Long> rule) {
        return Fixtures.serviceOf(new Timeline<Event, String, Long>(
                Source.of(updates, Event::time),
                Codecs.string(),
                Event::key,
                update -> Optional.of(update.amount()).filter(amount -> amount != 0),
                rule));
    }
}
