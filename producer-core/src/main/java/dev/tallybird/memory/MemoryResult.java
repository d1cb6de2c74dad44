package dev.tallybird.memory;

import dev.tallybird.Counter;
import dev.tallybird.Pair;
import dev.tallybird.Timed;
import dev.tallybird.codec.Codec;
import dev.tallybird.internal.count.CounterSheet;
import dev.tallybird.internal.plan.Output;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.rollup.Rollup;
import dev.tallybird.rollup.RollupClient;
import dev.tallybird.sink.Sink;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.time.DateRange;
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
    final CounterSheet sheet = new CounterSheet();

    private final Map<Store<?, ?>, Totals<?, ?>> totals = new HashMap<>();
    private final Map<Sink<?>, List<Timed<?>>> written = new HashMap<>();
    private final Map<Store<?, ?>, Store<?, ?>> contents = new HashMap<>();
    private final Map<Store<?, ?>, List<Timed<?>>> deltas = new HashMap<>();
    private final boolean keepsDeltas;
    private SortedMap<String, Long> counters = new TreeMap<>();

    MemoryResult(Plan plan, boolean keepsDeltas) {
        this.keepsDeltas = keepsDeltas;
        for (Output output : plan.outputs()) {
            if (output instanceof Output.ToStore toStore) {
                deltas.put(toStore.store(), new ArrayList<>());
                totals.put(
                        toStore.store(),
                        new Totals<>(
                                toStore.store().schema(),
                                plan.junctions().at(toStore.store()).isPresent()));
            } else if (output instanceof Output.ToSink toSink) {
                written.put(toSink.sink(), new ArrayList<>());
            }
        }
        plan.trap().ifPresent(trap -> written.put(trap.sink(), new ArrayList<>()));
    }

    /** Each key's total. Keys are compared and ordered by their encoded bytes, as in a real store. */
    public <K, V> SortedMap<K, V> totals(Store<K, V> store) {
        Codec<K> keys = store.schema().keyCodec();
        var decoded = new TreeMap<K, V>(Comparator.comparing(keys::encode, Arrays::compareUnsigned));
        try (StoreClient<K, V> client = contentsOf(store).openClient()) {
            client.forEach(reading -> decoded.put(reading.key(), reading.total().orElseThrow()));
        }
        return Collections.unmodifiableSortedMap(decoded);
    }

    /** What the run summed into {@code store}, as a store that can be read like any other. */
    @SuppressWarnings("unchecked") // Each was made from its store's schema.
    public <K, V> Store<K, V> contentsOf(Store<K, V> store) {
        return (Store<K, V>) outputOf(contents, store);
    }

    /** Each pair that was added to {@code store}, with its time, if the plan was {@linkplain MemoryPlan#keepingDeltas keeping} them. */
    @SuppressWarnings("unchecked") // Only pairs of its types can be summed into it.
    public <K, V> List<Timed<Pair<K, V>>> deltas(Store<K, V> store) {
        if (!keepsDeltas) {
            throw new IllegalStateException("the deltas were not kept; run plan.keepingDeltas()");
        }
        return outputOf(deltas, store).stream()
                .map(delta -> (Timed<Pair<K, V>>) delta)
                .toList();
    }

    /** Opens a client on what the run added to {@code rollup}. */
    public <K, S, R> RollupClient<K, R> openClient(Rollup<K, ?, S, R> rollup) {
        return rollup.storedIn(schema -> contentsOf(rollup.store())).openClient();
    }

    /** The records written to a sink or trap, in the order of their events' times. Those that could not be read come first. */
    public <T> List<T> written(Sink<T> sink) {
        return writtenWithTimes(sink).stream().map(Timed::value).toList();
    }

    /** Like {@link #written}, with each record's time. */
    @SuppressWarnings("unchecked") // Only a Producer of T can write to it.
    public <T> List<Timed<T>> writtenWithTimes(Sink<T> sink) {
        return outputOf(written, sink).stream().map(record -> (Timed<T>) record).toList();
    }

    /** What the job's functions added to their {@link Counter}s, by name. */
    public SortedMap<String, Long> counters() {
        return Collections.unmodifiableSortedMap(counters);
    }

    void finish(DateRange range) {
        counters = sheet.take();
        totals.forEach((store, summed) -> contents.put(store, summed.publish(range)));
        totals.clear();
    }

    void keep(Store<?, ?> store, Pair<?, ?> delta, long time) {
        if (keepsDeltas) {
            outputOf(deltas, store).add(new Timed<>(delta, time));
        }
    }

    void append(Sink<?> sink, Object record, long time) {
        outputOf(written, sink).add(new Timed<>(record, time));
    }

    @SuppressWarnings("unchecked") // Each was made from its store's schema.
    <K, V> Totals<K, V> totalsOf(Store<K, V> store) {
        return (Totals<K, V>) outputOf(totals, store);
    }

    private static <O, C> C outputOf(Map<O, C> contents, O output) {
        C content = contents.get(output);
        if (content == null) {
            throw new IllegalArgumentException("the job does not write to " + output);
        }
        return content;
    }
}
