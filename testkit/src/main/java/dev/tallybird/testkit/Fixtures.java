package dev.tallybird.testkit;

import dev.tallybird.Expiry;
import dev.tallybird.Joined;
import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.memory.MemoryPlatform;
import dev.tallybird.producer.KeyedProducer;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Summed;
import dev.tallybird.producer.Tail;
import dev.tallybird.service.Service;
import dev.tallybird.service.Timeline;
import dev.tallybird.source.Source;
import dev.tallybird.store.OfflineStore;
import dev.tallybird.store.Store;
import dev.tallybird.time.DateRange;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Small sources and services for the fixed laws. */
final class Fixtures {
    static final long MINUTE = 60_000;
    static final long HOUR = 60 * MINUTE;

    private Fixtures() {}

    static <K> Summed<K, Long> count(Producer<K> keys, Store<K, Long> store) {
        return keys.sumByKey(store, (key, out) -> out.emit(key, 1L));
    }

    static Producer<String> words(String... words) {
        return Producer.source(Source.of(List.of(words)));
    }

    static Producer<Event> events(List<Event> events) {
        return Producer.source(Source.of(events, Event::time));
    }

    static KeyedProducer<String, Long> pairs(Event... events) {
        return pairs(Source.of(List.of(events), Event::time));
    }

    static KeyedProducer<String, Long> pairs(Source<Event> source) {
        return Producer.source(source).mapToPair(event -> Pair.of(event.key(), event.amount()));
    }

    /** Each join's result as {@code key value=match}, with {@code -} for a miss. */
    static <V, W> Producer<String> shown(KeyedProducer<String, Joined<V, W>> joined) {
        return joined.map(pair -> pair.key() + " " + pair.value().value() + "="
                + pair.value().match().map(String::valueOf).orElse("-"));
    }

    static <K, W> Service<K, W> totalsOf(Store<K, W> store) {
        return new StoreTotals<>(store);
    }

    static <K, W> Service<K, W> serviceOf(Timeline<?, K, W> timeline) {
        return new Updated<>(timeline);
    }

    /** An offline layer with one version, whose {@code totals} cover all time before {@code end}. */
    static OfflineStore version(StoreSchema<String, Long> schema, Map<String, Long> totals, long end) {
        Store<String, Long> store = Store.inMemory(schema);
        Tail job = pairs(totals.entrySet().stream()
                        .map(total -> new Event(end - 1, total.getKey(), total.getValue()))
                        .toArray(Event[]::new))
                .sumByKey(store);
        return MemoryPlatform.create()
                .plan(job)
                .run(new DateRange(Long.MIN_VALUE, end))
                .contentsOf(store)
                .offlineLayer()
                .orElseThrow();
    }

    /** Each key is the number of hours for which it lasts. */
    record AtItsHour() implements Expiry<Long> {
        @Override
        public String id() {
            return "at its hour";
        }

        @Override
        public boolean hasExpired(Long key, long time) {
            return time >= key * HOUR;
        }
    }

    private record StoreTotals<K, W>(Store<K, W> totals) implements Service<K, W> {
        @Override
        public String describe() {
            return "store '" + totals.schema().name() + "'";
        }

        @Override
        public Optional<Store<K, W>> store() {
            return Optional.of(totals);
        }
    }

    private record Updated<K, W>(Timeline<?, K, W> updates) implements Service<K, W> {
        @Override
        public String describe() {
            return updates.source().describe();
        }

        @Override
        public Optional<Timeline<?, K, W>> timeline() {
            return Optional.of(updates);
        }
    }
}
