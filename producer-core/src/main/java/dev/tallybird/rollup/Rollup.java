package dev.tallybird.rollup;

import dev.tallybird.StoreSchema;
import dev.tallybird.Timed;
import dev.tallybird.algebra.Aggregator;
import dev.tallybird.codec.Codec;
import dev.tallybird.function.Fn;
import dev.tallybird.function.ToPairs;
import dev.tallybird.store.HybridStore;
import dev.tallybird.store.OfflineStore;
import dev.tallybird.store.OnlineStore;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import java.util.function.Function;

/**
 * An aggregator's sums for each key and window, declared once for both layers and their readers. Jobs fill it with {@code
 * aggregateByKey}, and its client presents the answers. Windows need not line up with batches.
 *
 * @param <K> the key
 * @param <I> the aggregator's input
 * @param <S> its sum, which is what is stored
 * @param <R> its answer
 */
public final class Rollup<K, I, S, R> {
    final Codec<K> keyCodec;
    final Aggregator<I, S, R> aggregator;

    private final Windows windows;
    private final Store<Windowed<K>, S> store;

    private Rollup(Codec<K> keyCodec, Aggregator<I, S, R> aggregator, Windows windows, Store<Windowed<K>, S> store) {
        this.keyCodec = keyCodec;
        this.aggregator = aggregator;
        this.windows = windows;
        this.store = store;
    }

    /** A rollup that only the memory platform accepts, until it is {@linkplain #storedIn given layers}. */
    public static <K, I, S, R> Rollup<K, I, S, R> of(
            String name, Codec<K> keyCodec, Aggregator<I, S, R> aggregator, Windows windows, Batcher batcher) {
        StoreSchema<Windowed<K>, S> schema = StoreSchema.of(
                        name, WindowedCodec.of(keyCodec, windows), aggregator.semigroup(), batcher)
                .expiring(windows.expiry());
        return new Rollup<>(keyCodec, aggregator, windows, Store.inMemory(schema));
    }

    public Rollup<K, I, S, R> storedIn(OfflineStore offline, OnlineStore online) {
        return storedIn(schema -> HybridStore.of(schema, offline, online));
    }

    /** This rollup in the store that {@code storeOf} makes for its schema, as in {@code schema -> Store.online(schema, layer)}. */
    public Rollup<K, I, S, R> storedIn(Function<StoreSchema<Windowed<K>, S>, Store<Windowed<K>, S>> storeOf) {
        return new Rollup<>(keyCodec, aggregator, windows, storeOf.apply(store.schema()));
    }

    public Windows windows() {
        return windows;
    }

    /** The store of the sums. */
    public Store<Windowed<K>, S> store() {
        return store;
    }

    public RollupClient<K, R> openClient() {
        return new RollupClient<>(new Presenter<>(this, store.openClient()), windows);
    }

    /** What {@code aggregateByKey} sums into the store. */
    public <T extends I> ToPairs<Timed<T>, Windowed<K>, S> pairsBy(Fn<? super T, ? extends K> key) {
        return new RollupPairs<>(key, aggregator, windows);
    }
}
