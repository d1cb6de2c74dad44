package dev.tallybird.services;

import static java.util.Objects.requireNonNull;

import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.codec.Codec;
import dev.tallybird.function.Fn;
import dev.tallybird.service.Lookup;
import dev.tallybird.service.Service;
import dev.tallybird.service.Timeline;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Makes the right side of a {@code leftJoin}.
 *
 * <p>A service with a history answers as it stood strictly before the event's time, and every platform can use it. One that
 * knows only the present is refused by the batch platform; pair it with a history through {@link #hybrid}.
 */
public final class Services {
    private Services() {}

    /**
     * A copy of a small table, which travels with the job and gives the same answers at every time. Keys match by {@code equals},
     * so an array is refused as a key.
     */
    public static <K, W> Service<K, W> of(Map<K, W> table) {
        return MapService.copyOf(table);
    }

    /** A whole table, with a row for each key. The rows' times do not matter. Two different values for a key stop the job. */
    public static <T, K, W> Service<K, W> table(
            Source<T> rows, Codec<K> keyCodec, Fn<? super T, ? extends K> key, Fn<? super T, ? extends W> value) {
        return new TimelineService<T, K, W>(
                "the table", new Timeline<T, K, W>(rows, keyCodec, key, always(value), new Timeline.Unique<>()));
    }

    /**
     * A table that changes: a key's newest update before the event answers. Of updates with the same time, the later in the source
     * is the newer.
     *
     * @param value the key's value from then on, or nothing to delete the key
     */
    public static <T, K, W> Service<K, W> changeLog(
            Source<T> updates, Codec<K> keyCodec, Fn<? super T, ? extends K> key, Fn<? super T, Optional<W>> value) {
        return new TimelineService<T, K, W>(
                "the change log",
                new Timeline<T, K, W>(updates, keyCodec, key, value, new Timeline.Latest<>(Long.MAX_VALUE)));
    }

    /**
     * A {@linkplain #changeLog change log} whose updates expire: one answers only while it is less than {@code window} older than
     * the event. A batch run needs the updates from only one window before its events.
     */
    public static <T, K, W> Service<K, W> windowed(
            Duration window,
            Source<T> updates,
            Codec<K> keyCodec,
            Fn<? super T, ? extends K> key,
            Fn<? super T, Optional<W>> value) {
        return new TimelineService<T, K, W>(
                "a window of " + window + " over",
                new Timeline<T, K, W>(
                        updates, keyCodec, key, value, new Timeline.Latest<>(TimeUnit.MILLISECONDS.convert(window))));
    }

    /**
     * The totals in a store. A job that sums into the store joins its running totals as of each event's time, on every platform.
     * Any other job looks up the present totals, which a batch run cannot do: see {@link #batchedDelta}.
     */
    public static <K, W> KeyValueService<K, W> store(Store<K, W> store) {
        return KeyValueService.ofStore(store);
    }

    /**
     * The totals in another job's store. A batch run answers with a version of the store plus the later deltas that precede the
     * event. A topology looks up the present totals.
     *
     * @param deltas all that the other job adds to the store, at the events' times. See {@link #deltaCodec}
     */
    public static <K, W> Service<K, W> batchedDelta(Store<K, W> store, Source<Pair<K, W>> deltas) {
        var timeline = new Timeline<Pair<K, W>, K, W>(
                deltas,
                store.schema().keyCodec(),
                Pair::key,
                delta -> Optional.of(delta.value()),
                new Timeline.Sum<>(store));
        KeyValueService<K, W> present = store(store);
        return hybrid(new TimelineService<>(present.describe() + " with the deltas in", timeline), present);
    }

    /** A codec with which one job writes the deltas of a sum, and another reads them for {@link #batchedDelta}. */
    public static <K, W> Codec<Pair<K, W>> deltaCodec(StoreSchema<K, W> schema) {
        return new PairCodec<>(schema.keyCodec(), schema.semigroup().codec());
    }

    /**
     * The present values in any store that can be asked for many keys at once.
     *
     * @param name what plans and errors call it
     * @param keyCodec says which keys are equal
     */
    public static <K, W> KeyValueService<K, W> multiGet(
            String name, Codec<K> keyCodec, Opener<MultiGetClient<K, W>> client) {
        return KeyValueService.of(name, keyCodec, client, CallPolicy.MULTI_GET);
    }

    /**
     * The present values in any store that is asked for one key at a time. Many such calls run at once.
     *
     * @param name what plans and errors call it
     * @param keyCodec says which keys are equal
     */
    public static <K, W> KeyValueService<K, W> singleGet(
            String name, Codec<K> keyCodec, Opener<SingleGetClient<K, W>> client) {
        return KeyValueService.of(name, keyCodec, () -> new OneByOne<>(client.open()), CallPolicy.SINGLE_GET);
    }

    /**
     * A history of your own, on every platform.
     *
     * @param name what plans and errors call it
     * @param history answers as of a time, and must always give the same question the same answer
     */
    public static <K, W> Service<K, W> simple(String name, Availability availability, Opener<Lookup<K, W>> history) {
        return new SimpleService<>(name, availability, history);
    }

    /** Consults {@code batch} on the batch and memory platforms, and {@code online} in a topology. Either may be a hybrid. */
    public static <K, W> Service<K, W> hybrid(Service<K, W> batch, Service<K, W> online) {
        return new HybridService<>(batch.batchSide(), online.onlineSide());
    }

    private static <T, W> Fn<T, Optional<W>> always(Fn<? super T, ? extends W> value) {
        return row -> Optional.of(requireNonNull(value.apply(row), "a table's value is null"));
    }

    /** Opens a client in the task that will use and close it. What it captures is copied to that task. */
    @FunctionalInterface
    public interface Opener<C> extends Serializable {
        C open() throws IOException;
    }

    /** Says how far a history is complete. */
    @FunctionalInterface
    public interface Availability extends Serializable {
        /** The time before which every event can be answered. A batch run leaves later events for the next. */
        long completeUntil() throws IOException;
    }
}
