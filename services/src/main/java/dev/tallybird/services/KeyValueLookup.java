package dev.tallybird.services;

import static java.util.Objects.requireNonNull;

import dev.tallybird.TallybirdException;
import dev.tallybird.Timed;
import dev.tallybird.codec.Codec;
import dev.tallybird.service.Lookup;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns a join's keys into as few calls as it can, and gives each key its answer. */
final class KeyValueLookup<K, W> implements Lookup<K, W> {
    private final Codec<K> keyCodec;
    private final CallPolicy policy;
    private final Caller<MultiGetClient<K, W>> caller;
    private final AnswerCache<W> cache;
    private final Timer timer;

    KeyValueLookup(
            Codec<K> keyCodec,
            CallPolicy policy,
            Caller<MultiGetClient<K, W>> caller,
            AnswerCache<W> cache,
            Timer timer) {
        this.keyCodec = keyCodec;
        this.policy = policy;
        this.caller = caller;
        this.cache = cache;
        this.timer = timer;
    }

    @Override
    public int keysPerCall() {
        return policy.keysToGather();
    }

    @Override
    public Optional<W> find(K key, long time) throws IOException {
        return findAll(List.of(new Timed<>(key, time))).get(0);
    }

    @Override
    public List<Optional<W>> findAll(List<Timed<K>> keys) throws IOException {
        long now = timer.nanos();
        var answers = new HashMap<ByteBuffer, Optional<W>>(2 * keys.size());
        var identities = new ArrayList<ByteBuffer>(keys.size());
        var calls = new ArrayList<MultiGet>();
        for (Timed<K> key : keys) {
            ByteBuffer identity = identityOf(key.value());
            identities.add(identity);
            AnswerCache.Kept<W> kept = cache.find(identity, now);
            if (answers.putIfAbsent(identity, kept == null ? Optional.empty() : kept.answer()) == null
                    && kept == null) {
                if (calls.isEmpty() || calls.get(calls.size() - 1).asked.size() == policy.keysPerCall()) {
                    calls.add(new MultiGet());
                }
                calls.get(calls.size() - 1).asked.put(identity, key.value());
            }
        }
        for (Map<ByteBuffer, Optional<W>> found : caller.callAll(calls)) {
            answers.putAll(found);
            found.forEach((identity, answer) -> cache.keep(identity, answer, now));
        }
        return identities.stream().map(answers::get).toList();
    }

    @Override
    public void close() throws IOException {
        caller.close();
    }

    private ByteBuffer identityOf(K key) {
        return ByteBuffer.wrap(keyCodec.encode(key));
    }

    private final class MultiGet implements Caller.Call<MultiGetClient<K, W>, Map<ByteBuffer, Optional<W>>> {
        final Map<ByteBuffer, K> asked = new LinkedHashMap<>(2);

        @Override
        public Map<ByteBuffer, Optional<W>> on(MultiGetClient<K, W> client) throws IOException {
            Map<K, W> found = requireNonNull(client.getAll(new ArrayList<>(asked.values())), "getAll returned null");
            var answers = new HashMap<ByteBuffer, Optional<W>>(2 * asked.size());
            asked.keySet().forEach(identity -> answers.put(identity, Optional.empty()));
            found.forEach((key, value) -> {
                // A store that folds case, say, would otherwise turn its hits into misses.
                if (answers.put(identityOf(key), Optional.ofNullable(value)) == null) {
                    throw new TallybirdException("it answered for the key '" + key + "', which was not asked for");
                }
            });
            return answers;
        }
    }
}
