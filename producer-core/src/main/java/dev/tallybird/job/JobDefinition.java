package dev.tallybird.job;

import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.rollup.Rollup;
import dev.tallybird.rollup.Windowed;
import dev.tallybird.store.Store;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.Supplier;

/**
 * A job with its arguments filled in.
 *
 * @param graph builds the graph; commands that only read the store never call it
 * @param store the store that {@code get} and {@code dump} read; the graph must sum into it
 * @param options the job's defaults, which {@code --set} overrides
 * @param zone where a time on the command line is, if it has no offset
 */
public record JobDefinition<K, V>(
        Supplier<Tail> graph, Store<K, V> store, Readout<K, V> readout, Options options, ZoneId zone) {
    public static <K, V> JobDefinition<K, V> of(Supplier<Tail> graph, Store<K, V> store, RowFormat<K, V> rows) {
        return new JobDefinition<>(graph, store, new Readout.Totals<>(rows), Options.none(), ZoneOffset.UTC);
    }

    /** A job that fills a rollup, and whose reads can therefore choose times. */
    public static <K, S, R> JobDefinition<Windowed<K>, S> of(
            Supplier<Tail> graph, Rollup<K, ?, S, R> rollup, RowFormat<K, R> rows) {
        return new JobDefinition<>(
                graph,
                rollup.store(),
                new Readout.Answers<>(rollup, rows),
                Options.none(),
                rollup.windows().zone());
    }

    public JobDefinition<K, V> withOptions(Options defaults) {
        return new JobDefinition<>(graph, store, readout, defaults, zone);
    }

    public JobDefinition<K, V> inZone(ZoneId newZone) {
        return new JobDefinition<>(graph, store, readout, options, newZone);
    }
}
