package dev.tallybird.memory;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.tallybird.StoreSchema;
import dev.tallybird.SumException;
import dev.tallybird.codec.Codec;
import dev.tallybird.internal.plan.Output;
import dev.tallybird.sink.Sink;
import dev.tallybird.store.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** What a run on the memory platform put in its stores and sinks. */
public final class MemoryResult {
    // A key is its encoded bytes, held as a string of one character for each.
    private final Map<Store<?, ?>, Map<String, Object>> totals = new HashMap<>();
    private final Map<Sink<?>, List<Object>> written = new HashMap<>();

    MemoryResult(List<Output> outputs) {
        for (Output output : outputs) {
            if (output instanceof Output.ToStore toStore) {
                totals.put(toStore.store(), new HashMap<>());
            } else if (output instanceof Output.ToSink toSink) {
                written.put(toSink.sink(), new ArrayList<>());
            }
        }
    }

    /** Each key's total. Keys are compared and ordered by their encoded bytes, as in a real store. */
    public <K, V> SortedMap<K, V> totals(Store<K, V> store) {
        Codec<K> keys = store.schema().keyCodec();
        Codec<V> values = store.schema().semigroup().codec();
        var decoded = new TreeMap<K, V>(Comparator.comparing(keys::encode, Arrays::compareUnsigned));
        totalsByBytes(store)
                .forEach((key, total) ->
                        decoded.put(keys.decode(key.getBytes(ISO_8859_1)), values.decode(values.encode(total))));
        return Collections.unmodifiableSortedMap(decoded);
    }

    /** The records written to {@code sink}, in the order of their events' times. */
    @SuppressWarnings("unchecked") // Only a Producer of T can write to it.
    public <T> List<T> written(Sink<T> sink) {
        return List.copyOf((List<T>) outputOf(written, sink));
    }

    <K, V> void add(Store<K, V> store, K key, V delta) {
        StoreSchema<K, V> schema = store.schema();
        if (totalsByBytes(store).isEmpty()) {
            schema.requireSelfDelimiting(key);
        }
        byte[] encoded = schema.keyCodec().encode(key);
        StoreSchema.requireKeyFits(encoded.length);
        try {
            totalsByBytes(store)
                    .merge(
                            new String(encoded, ISO_8859_1),
                            delta,
                            (older, newer) ->
                                    requireNonNull(schema.semigroup().plus(older, newer), "plus returned null"));
        } catch (RuntimeException e) {
            throw new SumException(schema, encoded, e);
        }
    }

    void append(Sink<?> sink, Object record) {
        outputOf(written, sink).add(record);
    }

    @SuppressWarnings("unchecked") // Only add puts values there.
    private <V> Map<String, V> totalsByBytes(Store<?, V> store) {
        return (Map<String, V>) outputOf(totals, store);
    }

    private static <O, C> C outputOf(Map<O, C> contents, O output) {
        C content = contents.get(output);
        if (content == null) {
            throw new IllegalArgumentException("the job does not write to " + output);
        }
        return content;
    }
}
