package dev.tallybird.job;

import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.store.Store;
import java.util.function.Supplier;

/**
 * A job with its arguments filled in.
 *
 * @param graph builds the graph; commands that only read the store never call it
 * @param store the store that {@code get} and {@code dump} read; the graph must sum into it
 * @param options the job's defaults, which {@code --set} overrides
 */
public record JobDefinition<K, V>(Supplier<Tail> graph, Store<K, V> store, RowFormat<K, V> rows, Options options) {
    public static <K, V> JobDefinition<K, V> of(Supplier<Tail> graph, Store<K, V> store, RowFormat<K, V> rows) {
        return new JobDefinition<>(graph, store, rows, Options.none());
    }

    public JobDefinition<K, V> withOptions(Options defaults) {
        return new JobDefinition<>(graph, store, rows, defaults);
    }
}
