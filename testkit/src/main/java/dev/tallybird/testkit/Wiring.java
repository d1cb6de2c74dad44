package dev.tallybird.testkit;

import static java.util.Objects.requireNonNull;

import dev.tallybird.Counter;
import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.Timed;
import dev.tallybird.codec.Codecs;
import dev.tallybird.option.Option;
import dev.tallybird.option.Options;
import dev.tallybird.producer.KeyedProducer;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Summed;
import dev.tallybird.producer.Tail;
import dev.tallybird.producer.Written;
import dev.tallybird.service.Service;
import dev.tallybird.sink.Sink;
import dev.tallybird.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A graph as a job, with its outputs on one platform. */
final class Wiring {
    private final Graph graph;
    private final Harness harness;
    private final List<Store<Long, Long>> stores = new ArrayList<>();
    private final Map<Integer, Sink<Timed<Pair<Long, Long>>>> sinks = new HashMap<>();
    private final Map<Integer, KeyedProducer<Long, Long>> streams = new HashMap<>();
    private final Map<Integer, Summed<Long, Long>> sums = new HashMap<>();
    private final Map<Integer, Tail> tails = new HashMap<>();
    private int stage;

    Wiring(Graph graph, Harness harness) {
        this.graph = graph;
        this.harness = harness;
        for (Graph.Table table : graph.stores()) {
            stores.add(harness.newStore(StoreSchema.of(
                    graph.name() + "store" + stores.size(),
                    Codecs.longs(),
                    table.algebra().semigroup(),
                    table.batcher())));
        }
    }

    /** The job over the input that has arrived by {@code newStage}. */
    Tail job(int newStage) {
        stage = newStage;
        streams.clear();
        return Tail.all(graph.tails().stream().map(this::tail).toArray(Tail[]::new))
                .name(graph.name());
    }

    Options options() {
        Options options = Options.forName(graph.name(), graph.options().toArray(Option[]::new));
        for (Graph.Vertex vertex : graph.vertices()) {
            if (vertex instanceof Graph.Read read) {
                options = options.andForName(read.feed().name(), read.options().toArray(Option[]::new));
            }
        }
        return options;
    }

    /** What the stores and sinks hold. */
    Outputs read() {
        var outputs = new Outputs();
        for (int store = 0; store < stores.size(); store++) {
            outputs.store(store, harness.totalsIn(stores.get(store)));
        }
        sinks.forEach((vertex, sink) -> outputs.sink(
                vertex, ((Graph.Write) graph.vertices().get(vertex)).certainty(), harness.recordsIn(sink)));
        return outputs;
    }

    private Tail tail(int index) {
        stream(index);
        return requireNonNull(tails.get(index));
    }

    private KeyedProducer<Long, Long> stream(int index) {
        KeyedProducer<Long, Long> stream = streams.get(index);
        if (stream == null) {
            stream = build(index, graph.vertices().get(index));
            streams.put(index, stream);
        }
        return stream;
    }

    private KeyedProducer<Long, Long> build(int index, Graph.Vertex vertex) {
        if (vertex instanceof Graph.Read read) {
            return Producer.source(read.feed().at(stage))
                    .name(read.feed().name())
                    .mapToPair(entry -> Pair.of(entry.key(), entry.value()));
        } else if (vertex instanceof Graph.Also also) {
            return tail(also.tail()).also(stream(also.next()));
        }
        KeyedProducer<Long, Long> input = stream(vertex.inputs().get(0));
        if (vertex instanceof Graph.Merge merge) {
            return input.merge(stream(merge.right()));
        } else if (vertex instanceof Graph.Subtract subtract) {
            return input.either(stream(subtract.right()))
                    .mapToPair(side -> side.fold(left -> left, right -> Pair.of(right.key(), -right.value())));
        } else if (vertex instanceof Graph.Apply apply) {
            return apply(
                    input, apply.operator(), apply.salt(), new Counter(graph.name() + index), graph.refusal(index));
        } else if (vertex instanceof Graph.Write write) {
            return write(index, input, write.certainty());
        } else if (vertex instanceof Graph.Sum sum) {
            Summed<Long, Long> summed = sum(input, stores.get(sum.store()), sum.emission(), graph.refusal(index));
            sums.put(index, summed);
            tails.put(index, summed);
            return summed.deltas();
        } else if (vertex instanceof Graph.Changes changes) {
            Graph.View view = changes.view();
            Algebra algebra = graph.stores()
                    .get(((Graph.Sum) graph.vertices().get(changes.input())).store())
                    .algebra();
            return requireNonNull(sums.get(changes.input()))
                    .mapValues(change -> Formulas.viewed(view, change.previous(), change.delta(), algebra));
        }
        Service<Long, Long> service = vertex instanceof Graph.JoinStore join
                ? Fixtures.totalsOf(stores.get(join.store()))
                : FeedService.of((Graph.JoinUpdates) vertex, stage);
        return input.leftJoin(service).mapValues(joined -> Formulas.joined(joined.value(), joined.match()));
    }

    private KeyedProducer<Long, Long> write(int index, KeyedProducer<Long, Long> input, Graph.Certainty certainty) {
        // Asking for a time that is not compared would only keep the platform from folding.
        Producer<Timed<Pair<Long, Long>>> timed =
                certainty == Graph.Certainty.SUM_BY_KEY ? input.map(pair -> new Timed<>(pair, 0)) : input.withTime();
        Written<Timed<Pair<Long, Long>>> written = timed.write(sinks.computeIfAbsent(
                index,
                unused -> harness.newSink(row ->
                        Outputs.line(row.value().key(), row.time(), row.value().value()))));
        tails.put(index, written);
        return written.mapToPair(Timed::value);
    }

    private static Summed<Long, Long> sum(
            KeyedProducer<Long, Long> input, Store<Long, Long> store, Graph.Emission emission, String refusal) {
        if (emission == Graph.Emission.PAIRS) {
            return input.sumByKey(store);
        }
        return input.sumByKey(store, (pair, out) -> {
            out.emit(pair.key(), pair.value());
            out.emit(
                    pair.key() + 1,
                    emission == Graph.Emission.TWO ? -pair.value() : -checked(pair.value(), 0, refusal));
        });
    }

    private static KeyedProducer<Long, Long> apply(
            KeyedProducer<Long, Long> input, Graph.Operator operator, int salt, Counter counter, String refusal) {
        return switch (operator) {
            case MAP_VALUES -> input.mapValues(value -> Formulas.value(value, salt));
            case FILTER_VALUES -> input.filterValues(value -> Formulas.keeps(value, salt));
            case FLAT_MAP_VALUES -> input.flatMapValues(value -> Formulas.several(value, salt));
            case COUNT ->
                input.filter(pair -> {
                    counter.increment();
                    return true;
                });
            case FAIL -> input.mapValues(value -> checked(value, salt, refusal));
            case OPTION_MAP ->
                Producer.keyed(input.optionMap(pair -> Optional.of(pair.key() + pair.value())
                        .filter(sum -> Formulas.keeps(sum, salt))
                        .map(sum -> Pair.of(pair.key(), sum))));
            case FLAT_MAP ->
                Producer.keyed(input.flatMap(pair -> Formulas.several(pair.key() + pair.value(), salt).stream()
                        .map(key -> Pair.of(key, pair.value() + key))
                        .toList()));
            case SWAP -> input.swap();
            case SCALE -> input.mapValues(value -> -2 * value);
            case MAP_KEYS -> input.mapKeys(key -> Formulas.key(key, salt));
            case FILTER_KEYS -> input.filterKeys(key -> Formulas.keeps(key, salt));
            case FLAT_MAP_KEYS -> input.flatMapKeys(key -> Formulas.several(key, salt));
            case KEY_BY_TIME ->
                input.withTime()
                        .mapToPair(row -> Pair.of(
                                Formulas.key(row.time(), row.value().key()),
                                row.value().value()));
            case FILTER_TIMES ->
                input.withTime().filter(row -> (row.time() & 1) == salt).mapToPair(Timed::value);
            case LIFT -> input.mapValues(Formulas::lift);
        };
    }

    private static long checked(long value, int salt, String refusal) {
        if (!Formulas.keeps(value, salt)) {
            throw new IllegalArgumentException(refusal);
        }
        return value;
    }
}
