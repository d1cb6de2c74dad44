package dev.tallybird.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tallybird.Counter;
import dev.tallybird.Pair;
import dev.tallybird.PlanException;
import dev.tallybird.StoreSchema;
import dev.tallybird.Trapped;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.algebra.Semigroup;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Summed;
import dev.tallybird.service.Timeline;
import dev.tallybird.sink.Sink;
import dev.tallybird.store.Reading;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class JobDriverTest {
    private static final Instant NOON = Instant.parse("2024-01-01T12:00:00Z");

    private final JobDriver driver = JobDriver.startingAt(NOON);
    private final TestSource<String> words = driver.source("words");
    private final Store<String, Long> counts = store("counts", Batcher.hours(1));

    @Test
    void aBatchRunMovesClosedBatchesOfflineAndALateEventWaitsForTheNext() {
        Store<String, Long> daily = store("daily", Batcher.days(1));
        driver.start(counted().deltas().sumByKey(daily));
        driver.send(words, "a");
        driver.advance(Duration.ofMinutes(90));
        driver.send(words, "a");
        assertThat(parts(counts)).containsExactly(0L, 2L, 2L);

        driver.runBatch();
        assertThat(parts(counts)).containsExactly(1L, 1L, 2L);
        assertThat(driver.read(counts, "a").coverage().offline().orElseThrow().covered())
                .isEqualTo(DateRange.until(NOON.plusSeconds(3600)));

        driver.send(words, "a", NOON.plusSeconds(3599));
        assertThat(parts(counts)).containsExactly(1L, 1L, 2L);
        assertThat(parts(daily)).containsExactly(0L, 3L, 3L);

        driver.runBatch();
        assertThat(parts(counts)).containsExactly(2L, 1L, 3L);
        assertThat(driver.get(counts, "b")).isEmpty();
    }

    @Test
    void aTestSourceCanUpdateAService() {
        TestSource<Pair<String, String>> moves = driver.source("moves");
        var homes = Fixtures.serviceOf(new Timeline<Pair<String, String>, String, String>(
                moves,
                Codecs.string(),
                Pair::key,
                move -> Optional.of(move.value()),
                new Timeline.Latest<>(Long.MAX_VALUE)));
        driver.start(Fixtures.count(
                Producer.source(words).lookup(homes).map(found -> found.value().orElse("?")), counts));

        driver.send(moves, Pair.of("ann", "Oslo"));
        driver.send(words, "ann");
        driver.advance(Duration.ofMillis(1));
        driver.send(words, "ann");

        assertThat(driver.totals(counts)).isEqualTo(Map.of("?", 1L, "Oslo", 1L));
    }

    @Test
    void foldingBreaksATestForEqualityButNotOneForCrossing() {
        Store<String, Long> alerts = store("alerts", Batcher.hours(1));
        driver.start(counted().sumByKey(alerts, (word, out) -> {
            long total = word.value().total(Monoids.longSum());
            out.emit("is", total == 2 ? 1L : 0L);
            out.emit("crossed", total >= 2 && word.value().previous().orElse(0L) < 2 ? 1L : 0L);
        }));
        for (int i = 0; i < 3; i++) {
            driver.send(words, "a");
            driver.advance(Duration.ofSeconds(1));
        }

        var outcomes = new HashSet<Map<String, Long>>();
        for (long seed = 0; seed < 20; seed++) {
            driver.foldChanges(seed);
            outcomes.add(new HashMap<>(driver.totals(alerts)));
        }

        assertThat(outcomes)
                .containsExactlyInAnyOrder(Map.of("is", 1L, "crossed", 1L), Map.of("is", 0L, "crossed", 1L));
    }

    @Test
    void sinksTheTrapAndCountersCanBeRead() {
        var parsed = new Counter("parsed");
        Sink<Integer> numbers = Sink.inMemory("numbers");
        Sink<Trapped> trap = Sink.inMemory("trap");
        driver.start(Producer.source(words)
                .map(word -> {
                    parsed.increment();
                    return Integer.parseInt(word);
                })
                .write(numbers)
                .trap(trap));

        driver.send(words, "1");
        assertThat(driver.counters()).isEqualTo(Map.of("parsed", 1L));
        driver.send(words, "two");

        assertThat(driver.written(numbers)).containsExactly(1);
        assertThat(driver.written(trap))
                .extracting(Trapped::place, Trapped::record)
                .containsExactly(tuple("words:1", "two"));
        assertThat(driver.counters()).isEqualTo(Map.of("parsed", 2L));
    }

    @Test
    void aCodecThatLosesDataShows() {
        var lengths = Store.inMemory(StoreSchema.of(
                "lengths", Codecs.string(), Semigroup.commutative("sum", new LowByte(), Long::sum), Batcher.hours(1)));
        driver.start(Producer.source(words).sumByKey(lengths, (word, out) -> out.emit(word, 200L)));

        driver.send(words, "a");
        driver.send(words, "a");

        assertThat(driver.get(lengths, "a")).contains(400L % 256);
    }

    @Test
    void keysExpireWhenAVersionSaysSoAndNotByTheClock() {
        var leases = Store.inMemory(StoreSchema.of("leases", Codecs.longs(), Monoids.longSum(), Batcher.hours(1))
                .expiring(new Fixtures.AtItsHour()));
        long hour = NOON.toEpochMilli() / Fixtures.HOUR;
        driver.start(Producer.source(words).sumByKey(leases, (word, out) -> out.emit(hour + word.length(), 1L)));
        driver.send(words, "a");
        driver.send(words, "ab");

        driver.advance(Duration.ofHours(1));
        assertThat(driver.totals(leases)).containsOnlyKeys(hour + 1, hour + 2);
        driver.runBatch();
        assertThat(driver.totals(leases)).containsOnlyKeys(hour + 2);
    }

    @Test
    void misuseIsNamed() {
        assertThatThrownBy(driver::runBatch).hasMessageContaining("call start first");
        assertThatThrownBy(() -> driver.source("words")).hasMessageContaining("already has a source named 'words'");
        assertThatThrownBy(() -> driver.advance(Duration.ofMillis(-1))).hasMessageContaining("cannot go back");
        assertThatThrownBy(() -> JobDriver.startingAt(NOON).send(words, "a")).hasMessageContaining("another driver");
        assertThatThrownBy(() -> driver.start(counted(), Options.forName("nothing", new CacheSize(1))))
                .isInstanceOf(PlanException.class);

        driver.start(counted());
        assertThatThrownBy(() -> driver.start(counted())).hasMessageContaining("already has a job");
        assertThatThrownBy(() -> driver.totals(store("other", Batcher.single())))
                .hasMessageContaining("does not write to");
    }

    private Summed<String, Long> counted() {
        return Fixtures.count(Producer.source(words), counts);
    }

    private List<Long> parts(Store<String, Long> store) {
        Reading<String, Long> reading = driver.read(store, "a");
        return List.of(
                reading.offline().orElse(0L),
                reading.online().orElse(0L),
                reading.total().orElse(0L));
    }

    private static Store<String, Long> store(String name, Batcher batcher) {
        return Store.inMemory(StoreSchema.of(name, Codecs.string(), Monoids.longSum(), batcher));
    }

    private record LowByte() implements Codec<Long> {
        @Override
        public String id() {
            return "low byte";
        }

        @Override
        public void write(Long value, ByteWriter out) {
            out.writeLong(value % 256);
        }

        @Override
        public Long read(ByteReader in) {
            return in.readLong();
        }
    }
}
