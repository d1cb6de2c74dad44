package dev.tallybird.testkit;

import static java.util.Objects.requireNonNull;

import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.memory.MemoryPlatform;
import dev.tallybird.memory.MemoryResult;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.sink.Sink;
import dev.tallybird.store.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;

class MemoryPlatformTest extends PlatformContract {
    private @Nullable MemoryResult result;
    private int sinks;

    @Override
    protected <K, V> Store<K, V> newStore(StoreSchema<K, V> schema) {
        return Store.inMemory(schema);
    }

    @Override
    protected Sink<String> newSink() {
        return Sink.inMemory("sink " + ++sinks);
    }

    @Override
    protected void run(Tail job, Options options) {
        result = MemoryPlatform.create(options).plan(job).run();
    }

    @Override
    protected List<String> recordsIn(Sink<String> sink) {
        return requireNonNull(result).written(sink);
    }

    @Override
    protected <K, V> List<Pair<K, V>> totalsIn(Store<K, V> store) {
        return requireNonNull(result).totals(store).entrySet().stream()
                .map(total -> Pair.of(total.getKey(), total.getValue()))
                .toList();
    }
}
