package dev.tallybird.testkit;

import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.util.Map;
import java.util.stream.Collectors;

/** The short forms of a harness's methods that the laws use. */
interface Trial extends Harness {
    default Map<String, Long> run(Tail job) {
        return run(job, Options.none());
    }

    default Map<String, Long> run(Tail job, Options options) {
        return run(job, options, DateRange.ALL);
    }

    default Store<String, Long> counts(String name) {
        return counts(name, Codecs.string());
    }

    default <K> Store<K, Long> counts(String name, Codec<K> keys) {
        return newStore(StoreSchema.of(name, keys, Monoids.longSum(), Batcher.hours(1)));
    }

    /** A store whose sum does not commute. */
    default Store<String, String> trails(String name) {
        return newStore(StoreSchema.of(name, Codecs.string(), Monoids.concatenation(), Batcher.hours(1)));
    }

    /** Fails if a key is listed twice. */
    default <K, V> Map<K, V> mapOf(Store<K, V> store) {
        return totalsIn(store).stream().collect(Collectors.toMap(Pair::key, Pair::value));
    }
}
