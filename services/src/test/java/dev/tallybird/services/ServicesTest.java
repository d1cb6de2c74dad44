package dev.tallybird.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.Joined;
import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import dev.tallybird.memory.MemoryPlatform;
import dev.tallybird.producer.KeyedProducer;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.service.Service;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ServicesTest {
    private static final StoreSchema<String, Long> SCHEMA =
            StoreSchema.of("totals", Codecs.string(), Monoids.longSum(), Batcher.single());

    /** A value of zero deletes the key. */
    record Row(long time, String key, long value) {
        Optional<Long> update() {
            return value == 0 ? Optional.empty() : Optional.of(value);
        }
    }

    private final List<Row> updates = randomRows(1);
    private final Source<Row> log = Source.of(updates, Row::time);

    @Test
    void aMapIsCopied() {
        var table = new HashMap<>(Map.of("k1", 1L));
        Service<String, Long> service = Services.of(table);
        table.put("k2", 2L);

        requireAnswers(service, event -> event.key().equals("k1") ? Optional.of(1L) : Optional.empty());
        assertThatThrownBy(() -> Services.of(Map.of(new byte[1], 1))).hasMessageContaining("byte[] keys");
        assertThatThrownBy(() -> Services.of(Collections.singletonMap("wren", null)))
                .hasMessage("a service's value is null");
    }

    @Test
    void aTableIgnoresTimeAndRefusesTwoValuesForAKey() {
        var rows = Source.of(List.of(new Row(1000, "k1", 7), new Row(-1000, "k1", 7)), Row::time);

        requireAnswers(
                Services.table(rows, Codecs.string(), Row::key, Row::value),
                event -> event.key().equals("k1") ? Optional.of(7L) : Optional.empty());
        assertThatThrownBy(() -> join(Services.table(log, Codecs.string(), Row::key, Row::value)))
                .hasMessageContaining("has two values for the key");
    }

    @Test
    void aChangeLogAnswersWithTheNewestEarlierUpdate() {
        requireAnswers(
                Services.changeLog(log, Codecs.string(), Row::key, Row::update),
                event -> newestBefore(event).flatMap(Row::update));
    }

    @Test
    void aWindowForgets() {
        requireAnswers(
                Services.windowed(Duration.ofMillis(4), log, Codecs.string(), Row::key, Row::update),
                event -> newestBefore(event)
                        .filter(row -> event.time() - row.time() < 4)
                        .flatMap(Row::update));
    }

    @Test
    void batchedDeltaAddsTheEarlierDeltasAndIsTheStoreOnline() {
        var timeOfValue = new HashMap<Long, Long>();
        updates.forEach(row -> timeOfValue.put(row.value(), row.time()));
        List<Row> deltas = updates.stream().filter(row -> row.value() != 0).toList();
        Service<String, Long> service = Services.batchedDelta(
                Store.inMemory(SCHEMA),
                Source.of(
                        deltas.stream()
                                .map(row -> Pair.of(row.key(), row.value()))
                                .toList(),
                        delta -> timeOfValue.getOrDefault(delta.value(), 0L)));

        requireAnswers(service, event -> before(event, deltas).map(Row::value).reduce(Long::sum));
        assertThat(service.onlineSide().timeline()).isEmpty();
        assertThat(service.onlineSide().present()).isPresent();
    }

    @Test
    void deltasSurviveTheirCodec() {
        Codec<Pair<String, Long>> codec = Services.deltaCodec(SCHEMA);

        assertThat(codec.decode(codec.encode(Pair.of("wren", -3L)))).isEqualTo(Pair.of("wren", -3L));
    }

    @Test
    void aJobJoinsTheRunningTotalsOfItsOwnStore() {
        Store<String, Long> totals = Store.inMemory(SCHEMA);
        Sink<Pair<String, Joined<Row, Long>>> out = Sink.inMemory("out");
        Tail job = Producer.source(log)
                .sumByKey(totals, (row, pairs) -> pairs.emit(row.key(), row.value()))
                .also(events().leftJoin(Services.store(totals)).write(out));

        assertThat(MemoryPlatform.create().plan(job).run().written(out))
                .hasSize(200)
                .allSatisfy(pair -> assertThat(pair.value().match())
                        .isEqualTo(before(pair.value().value(), updates)
                                .map(Row::value)
                                .reduce(Long::sum)));
    }

    @Test
    void aSimpleServiceHoldsBackWhatItCannotAnswerYet() {
        List<Joined<Row, Long>> joined =
                join(Services.simple("times", () -> 10, () -> (key, time) -> Optional.of(time)));

        assertThat(joined)
                .allSatisfy(
                        each -> assertThat(each.match()).contains(each.value().time()));
        assertThat(joined.stream().map(Joined::value))
                .containsExactlyInAnyOrderElementsOf(
                        randomRows(2).stream().filter(row -> row.time() < 10).toList());
    }

    @Test
    void nestedHybridsGiveEachLayerItsOwnSide() {
        Service<String, Long> batch = Services.of(Map.of("k1", 1L));
        Service<String, Long> online = Services.of(Map.of("k1", 2L));
        Service<String, Long> other = Services.of(Map.of("k1", 3L));
        Service<String, Long> nested = Services.hybrid(Services.hybrid(batch, other), Services.hybrid(other, online));

        assertThat(nested.onlineSide()).isSameAs(online);
        requireAnswers(nested, event -> event.key().equals("k1") ? Optional.of(1L) : Optional.empty());
    }

    private Optional<Row> newestBefore(Row event) {
        return before(event, updates).reduce((a, b) -> b.time() >= a.time() ? b : a);
    }

    private static Stream<Row> before(Row event, List<Row> rows) {
        return rows.stream().filter(row -> row.key().equals(event.key()) && row.time() < event.time());
    }

    private static void requireAnswers(Service<String, Long> service, Function<Row, Optional<Long>> expected) {
        assertThat(join(service))
                .hasSize(200)
                .allSatisfy(joined -> assertThat(joined.match()).isEqualTo(expected.apply(joined.value())));
    }

    private static List<Joined<Row, Long>> join(Service<String, Long> service) {
        Sink<Joined<Row, Long>> out = Sink.inMemory("out");
        return MemoryPlatform.create()
                .plan(events().leftJoin(service).values().write(out))
                .run()
                .written(out);
    }

    private static KeyedProducer<String, Row> events() {
        return Producer.source(Source.of(randomRows(2), Row::time)).mapToPair(row -> Pair.of(row.key(), row));
    }

    private static List<Row> randomRows(long seed) {
        var random = new SplittableRandom(seed);
        return IntStream.rangeClosed(1, 200)
                .mapToObj(
                        i -> new Row(random.nextLong(-30, 30), "k" + random.nextInt(8), random.nextInt(4) == 0 ? 0 : i))
                .toList();
    }
}
