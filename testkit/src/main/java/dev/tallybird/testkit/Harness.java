package dev.tallybird.testkit;

import dev.tallybird.Counter;
import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.function.Fn;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import dev.tallybird.time.DateRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How {@link PlatformContract} drives a platform. Each test has an instance of its own. */
public interface Harness {
    /** Which promises the platform makes. */
    Kind kind();

    /** An empty store in a place of its own. Schemas' names differ within a test, but not between tests. */
    <K, V> Store<K, V> newStore(StoreSchema<K, V> schema);

    /** An empty sink in a place of its own, which keeps each record as a line. */
    <T> Sink<T> newSink(Fn<? super T, String> format);

    /** An empty place that one job can write and another read, with the records' times, if the platform has such a thing. */
    default Optional<Pair<Sink<String>, Source<String>>> newRelay() {
        return Optional.empty();
    }

    /**
     * Plans a job and runs it until every event in {@code range} is in its outputs. An online platform ignores the range.
     *
     * @return what this run added to each {@link Counter}
     * @throws PlanException if the job cannot be planned
     * @throws TallybirdException if it fails or halts
     */
    Map<String, Long> run(Tail job, Options options, DateRange range);

    /** The lines that the runs so far left in a sink, in any order. */
    List<String> recordsIn(Sink<?> sink);

    /** What the runs so far left in a store, in any order. */
    default <K, V> List<Pair<K, V>> totalsIn(Store<K, V> store) {
        var totals = new ArrayList<Pair<K, V>>();
        try (var client = store.openClient()) {
            client.forEach(
                    reading -> totals.add(Pair.of(reading.key(), reading.total().orElseThrow())));
        }
        return totals;
    }

    /** The sorts of platform. */
    enum Kind {
        /** Orders events by time, and starts each run from empty outputs. */
        MEMORY,
        /** Orders events by time, and goes on from what earlier runs stored. */
        BATCH,
        /** Takes events as they arrive, and goes on from what earlier runs stored. */
        ONLINE
    }
}
