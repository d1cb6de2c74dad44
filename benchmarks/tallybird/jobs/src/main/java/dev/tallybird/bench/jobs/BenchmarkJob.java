package dev.tallybird.bench.jobs;

import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.algebra.Semigroup;
import dev.tallybird.bench.workloads.Affine;
import dev.tallybird.bench.workloads.Amount;
import dev.tallybird.bench.workloads.Label;
import dev.tallybird.bench.workloads.PageHour;
import dev.tallybird.bench.workloads.Request;
import dev.tallybird.bench.workloads.Rows;
import dev.tallybird.bench.workloads.Step;
import dev.tallybird.bench.workloads.Stopwatch;
import dev.tallybird.bench.workloads.Traffic;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.bench.workloads.Words;
import dev.tallybird.codec.Codecs;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.time.Batcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A workload's schema and graph. The only thing in them that a user would not write is the call to the stopwatch.
 *
 * @param graph makes the job from the input and the store
 * @param columns a total as the harness checks it
 */
public record BenchmarkJob<K, V>(
        StoreSchema<K, V> schema, BiFunction<Feed, Store<K, V>, Tail> graph, Function<V, String> columns) {
    BenchmarkJob(StoreSchema<K, V> schema, BiFunction<Feed, Store<K, V>, Tail> graph) {
        this(schema, graph, String::valueOf);
    }

    /** Makes the stores that a job needs beside the one for its result. */
    public interface Stores {
        Store<Long, Long> of(StoreSchema<Long, Long> schema);
    }

    public static BenchmarkJob<?, ?> of(Trial trial, Stores stores) {
        return switch (trial.workload()) {
            case A -> words();
            case B -> amounts();
            case C -> traffic();
            case D -> steps();
            case E -> labels();
            case F -> OperatorJobs.chain(trial.variant().equals("ten-maps") ? MapChains::tenMaps : MapChains::oneMap);
            case G, H, I -> OperatorJobs.tableJoin(trial);
            case J -> OperatorJobs.asOfJoin(trial);
            case K -> OperatorJobs.firstSeen(stores);
            case L -> OperatorJobs.join(SlowService.of(trial.variant()));
            case N -> AlgebraJobs.distinctCounts();
            case O -> AlgebraJobs.quantiles();
            case P -> AlgebraJobs.sets();
            case Q -> AlgebraJobs.lists();
            case R -> AlgebraJobs.maps();
            case M, S -> throw trial.workload().unsupported();
        };
    }

    public static BenchmarkJob<String, Long> words() {
        return new BenchmarkJob<>(
                StoreSchema.of("words", Codecs.string(), Monoids.longSum(), Batcher.single()),
                (input, store) -> Producer.source(input.lines())
                        .flatMap(line -> Words.split(timed(line)))
                        .mapToPair(word -> Pair.of(word, 1L))
                        .sumByKey(store));
    }

    private static BenchmarkJob<Long, Long> amounts() {
        return new BenchmarkJob<>(
                StoreSchema.of("amounts", Codecs.longs(), Monoids.longSum(), Batcher.single()),
                (input, store) -> Producer.source(input.lines())
                        .map(line -> Amount.parse(timed(line)))
                        .sumByKey(store, (amount, out) -> out.emit(amount.key(), amount.value())));
    }

    private static BenchmarkJob<PageHour, Traffic> traffic() {
        Semigroup<Traffic> sum = Semigroup.commutative("traffic", Codecs.record(Traffic.class), Traffic::plus);
        return new BenchmarkJob<>(
                StoreSchema.of("traffic", Codecs.record(PageHour.class), sum, Batcher.hours(1)),
                (input, store) -> Producer.source(input.parsed(line -> Request.parse(timed(line)), Request::time))
                        .sumByKey(store, (request, out) -> out.emit(request.key(), request.traffic())));
    }

    private static BenchmarkJob<Long, Affine> steps() {
        Semigroup<Affine> composition = Semigroup.of("affine", Codecs.record(Affine.class), Affine::then);
        return new BenchmarkJob<>(
                StoreSchema.of("steps", Codecs.longs(), composition, Batcher.hours(1)),
                (input, store) -> Producer.source(input.parsed(Step::parse, Step::time))
                        .sumByKey(store, (step, out) -> out.emit(step.key(), Affine.of(step.value()))));
    }

    /** Workload S. Its events span two batches, one for each layer. */
    public static BenchmarkJob<Long, Long> dailySums() {
        return new BenchmarkJob<>(
                StoreSchema.of("daily", Codecs.longs(), Monoids.longSum(), Batcher.hours(24)),
                (input, store) -> Producer.source(input.parsed(Step::parse, Step::time))
                        .sumByKey(store, (step, out) -> out.emit(step.key(), step.value())));
    }

    private static BenchmarkJob<String, Long> labels() {
        return new BenchmarkJob<>(
                StoreSchema.of("labels", Codecs.string(), Monoids.longSum(), Batcher.single()),
                (input, store) -> Producer.source(input.lines())
                        .map(Label::parse)
                        .sumByKey(store, (label, out) -> out.emit(label.key(), label.value())));
    }

    public Tail tail(Path input, Store<K, V> store) {
        return graph.apply(Feed.of(input), store);
    }

    /** Copies a store's totals to where the harness checks them. */
    public void export(Store<K, V> store, Trial trial) throws IOException {
        try (StoreClient<K, V> client = store.openClient();
                var rows = new Rows(trial.result(), 0)) {
            client.forEach(reading -> rows.write(
                    Rows.of(reading.key(), columns.apply(reading.total().orElseThrow()))));
        }
    }

    static String timed(String line) {
        Stopwatch.event();
        return line;
    }
}
