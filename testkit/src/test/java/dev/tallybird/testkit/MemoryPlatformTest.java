package dev.tallybird.testkit;

import static java.util.Objects.requireNonNull;

import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.function.Fn;
import dev.tallybird.memory.MemoryPlan;
import dev.tallybird.memory.MemoryPlatform;
import dev.tallybird.memory.MemoryResult;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.sink.Sink;
import dev.tallybird.store.Store;
import dev.tallybird.time.DateRange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

class MemoryPlatformTest extends PlatformContract {
    private final Map<Sink<?>, Function<MemoryResult, List<String>>> sinks = new HashMap<>();
    private @Nullable MemoryResult result;

    MemoryPlan adjusted(MemoryPlan plan) {
        return plan;
    }

    @Override
    public Kind kind() {
        return Kind.MEMORY;
    }

    @Override
    public <K, V> Store<K, V> newStore(StoreSchema<K, V> schema) {
        return Store.inMemory(schema);
    }

    @Override
    public <T> Sink<T> newSink(Fn<? super T, String> format) {
        Sink<T> sink = Sink.inMemory("sink " + sinks.size());
        sinks.put(
                sink,
                run -> run.written(sink).stream().<String>map(format::apply).toList());
        return sink;
    }

    @Override
    public Map<String, Long> run(Tail job, Options options, DateRange range) {
        result = adjusted(MemoryPlatform.create(options).plan(job)).run(range);
        return result.counters();
    }

    @Override
    public List<String> recordsIn(Sink<?> sink) {
        return requireNonNull(sinks.get(sink)).apply(requireNonNull(result));
    }

    @Override
    public <K, V> List<Pair<K, V>> totalsIn(Store<K, V> store) {
        return requireNonNull(result).totals(store).entrySet().stream()
                .map(total -> Pair.of(total.getKey(), total.getValue()))
                .toList();
    }
}
