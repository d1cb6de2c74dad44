package dev.tallybird.services;

import dev.tallybird.StoreSchema;
import dev.tallybird.codec.Codec;
import dev.tallybird.service.Lookup;
import dev.tallybird.service.Service;
import dev.tallybird.store.Store;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A service that asks a store for its present values. Immutable; every limit is for one join in one task.
 *
 * <p>A topology gathers records, asks once for each distinct key among them, and passes them on in their order. A call that fails or
 * times out is tried again with a new client. When its retries are used up, the lookup fails with an {@link IOException}, which no
 * record is blamed for and no trap takes.
 */
public final class KeyValueService<K, W> implements Service<K, W> {
    private final Backend<K, W> backend;
    private final CallPolicy policy;
    private final AnswerCache.Limits cache;

    private KeyValueService(Backend<K, W> backend, CallPolicy policy, AnswerCache.Limits cache) {
        this.backend = backend;
        this.policy = policy;
        this.cache = cache;
    }

    static <K, W> KeyValueService<K, W> of(
            String name, Codec<K> keyCodec, Services.Opener<MultiGetClient<K, W>> client, CallPolicy policy) {
        return new KeyValueService<>(new Backend<>(name, keyCodec, client, null), policy, AnswerCache.Limits.NONE);
    }

    static <K, W> KeyValueService<K, W> ofStore(Store<K, W> store) {
        StoreSchema<K, W> schema = store.schema();
        return new KeyValueService<>(
                new Backend<K, W>(
                        "store '" + schema.name() + "'", schema.keyCodec(), () -> new StoreReads<>(store), store),
                CallPolicy.MULTI_GET,
                AnswerCache.Limits.NONE);
    }

    /** The most keys in one multi-get: 256 by default, and 65,536 at most. Leave it at 1 for a single-get client. */
    public KeyValueService<K, W> withKeysPerCall(int keys) {
        return with(
                new CallPolicy(keys, policy.concurrency(), policy.timeout(), policy.retries(), policy.firstPause()));
    }

    /** The most calls at once: by default 4 multi-gets or 128 single gets, and 1,024 at most. */
    public KeyValueService<K, W> withConcurrency(int calls) {
        return with(
                new CallPolicy(policy.keysPerCall(), calls, policy.timeout(), policy.retries(), policy.firstPause()));
    }

    /** How long to wait for a call, or for a client to open or close: 10 seconds by default. A late call is interrupted. */
    public KeyValueService<K, W> withTimeout(Duration timeout) {
        return with(new CallPolicy(
                policy.keysPerCall(), policy.concurrency(), timeout, policy.retries(), policy.firstPause()));
    }

    /** How often to repeat a failed call: by default 3 times, after 50 ms. The pause doubles each time, but not past 5 seconds. */
    public KeyValueService<K, W> withRetries(int retries, Duration firstPause) {
        return with(new CallPolicy(policy.keysPerCall(), policy.concurrency(), policy.timeout(), retries, firstPause));
    }

    /**
     * Keeps the answers for the {@code keys} keys that were used last, misses included. None is used once {@code timeToLive} has
     * passed since it was asked for. By default there is no cache.
     */
    public KeyValueService<K, W> withCache(int keys, Duration timeToLive) {
        return new KeyValueService<>(backend, policy, new AnswerCache.Limits(keys, timeToLive));
    }

    @Override
    public String describe() {
        return backend.name();
    }

    @Override
    public Optional<Store<K, W>> store() {
        return Optional.ofNullable(backend.store());
    }

    @Override
    public Optional<View<K, W>> present() {
        return Optional.of(() -> open(Timer.SYSTEM));
    }

    Lookup<K, W> open(Timer timer) {
        return new KeyValueLookup<>(
                backend.keyCodec(),
                policy,
                new Caller<>(backend.name(), backend.client(), policy, timer),
                new AnswerCache<>(cache),
                timer);
    }

    private KeyValueService<K, W> with(CallPolicy changed) {
        return new KeyValueService<>(backend, changed, cache);
    }

    private record Backend<K, W>(
            String name,
            Codec<K> keyCodec,
            Services.Opener<MultiGetClient<K, W>> client,
            @Nullable Store<K, W> store) implements Serializable {}
}
