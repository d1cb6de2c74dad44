package dev.tallybird.testkit;

import dev.tallybird.option.BroadcastLimit;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.FlatMapParallelism;
import dev.tallybird.option.FlatMapShards;
import dev.tallybird.option.FlushInterval;
import dev.tallybird.option.MonoidIsCommutative;
import dev.tallybird.option.Option;
import dev.tallybird.option.Reducers;
import dev.tallybird.option.SinkParallelism;
import dev.tallybird.option.SourceParallelism;
import dev.tallybird.testkit.Feeds.Layout;
import dev.tallybird.testkit.Graph.Certainty;
import dev.tallybird.testkit.Graph.Emission;
import dev.tallybird.testkit.Graph.Operator;
import dev.tallybird.testkit.Graph.Rule;
import dev.tallybird.testkit.Graph.View;
import dev.tallybird.time.Batcher;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Grows a random graph, adding only what has one promised result. */
final class Generator {
    private static final int MAX_VOLUME = 12;
    private static final int MAX_JOINS = 6;
    private static final List<Operator> ON_VALUES = List.of(
            Operator.MAP_VALUES, Operator.FILTER_VALUES, Operator.FLAT_MAP_VALUES, Operator.COUNT, Operator.FAIL);
    private static final List<Operator> ON_PAIRS = List.of(Operator.OPTION_MAP, Operator.FLAT_MAP, Operator.SWAP);
    private static final List<Operator> LINEAR =
            List.of(Operator.SCALE, Operator.MAP_KEYS, Operator.FILTER_KEYS, Operator.FLAT_MAP_KEYS);
    private static final List<Operator> REKEYING =
            List.of(Operator.FLAT_MAP, Operator.SWAP, Operator.MAP_KEYS, Operator.FLAT_MAP_KEYS, Operator.KEY_BY_TIME);

    private final long seed;
    private final boolean portable;
    private final SplittableRandom random;
    private final Feeds feeds;
    private final boolean trapped;
    private final List<Graph.Vertex> vertices = new ArrayList<>();
    private final List<Graph.Table> stores = new ArrayList<>();
    private final List<Flow> flows = new ArrayList<>();
    /** For each store, those that its sums and the joins against it come after. A circle among them fails the plan. */
    private final List<Set<Integer>> awaited = new ArrayList<>();

    private int joins;
    private boolean closing;

    private Generator(long seed, boolean portable) {
        this.seed = seed;
        this.portable = portable;
        this.random = new SplittableRandom(portable ? seed : ~seed);
        this.feeds = new Feeds(random, Graph.nameOf(seed));
        this.trapped = seed % 2 != 0;
    }

    /** A graph that means the same on every platform if {@code portable}, and else on those that order events by time. */
    static Graph generate(long seed, boolean portable) {
        return new Generator(seed, portable).generate();
    }

    private Graph generate() {
        flows.add(read(pick(List.of(Layout.values()))));
        for (int moves = random.nextInt(4, 14); moves > 0; moves--) {
            // The newest stream is the likeliest, which makes graphs deep.
            grow(random.nextBoolean() ? flows.get(flows.size() - 1) : pick(flows));
        }
        closing = true;
        for (Flow flow : flows) {
            if (!isTail(flow.vertex())
                    && vertices.stream().noneMatch(vertex -> vertex.inputs().contains(flow.vertex()))) {
                sum(List.of(flow));
            }
        }
        var tails = new ArrayList<>(
                IntStream.range(0, vertices.size()).filter(this::isTail).boxed().toList());
        Collections.shuffle(tails, new Random(random.nextLong()));
        var options = new ArrayList<>(sourceOptions());
        options.addAll(some(
                new Reducers(random.nextInt(1, 4)),
                new SinkParallelism(random.nextInt(1, 4)),
                new BroadcastLimit(0),
                new FlushInterval(Duration.ofMillis(random.nextInt(2) * 50L))));
        if (!portable && random.nextInt(8) == 0) {
            options.add(new MonoidIsCommutative(false));
        }
        return new Graph(seed, trapped, seed % 4 >= 2, options, stores, vertices, tails);
    }

    private void grow(Flow flow) {
        Flow other = pick(flows);
        boolean canJoin = joins < MAX_JOINS && flow.certainty() != Certainty.SUM_BY_KEY;
        switch (random.nextInt(14)) {
            case 0 -> flows.add(merge(flow, read(pick(List.of(Layout.values())))));
            case 1, 2 -> flows.add(merge(flow, other));
            case 3 ->
                flows.add(merge(
                        apply(flow, operatorFor(flow)), random.nextBoolean() ? flow : apply(flow, operatorFor(flow))));
            case 4 -> flows.add(flow.at(add(new Graph.Write(flow.vertex(), flow.certainty()))));
            case 5, 6 -> sum(random.nextInt(4) == 0 ? List.of(flow, other) : List.of(flow));
            case 7 -> flows.add(canJoin ? joinUpdates(flow) : flow);
            case 8, 9 -> {
                if (canJoin) {
                    joinStore(flow);
                }
            }
            case 10 -> {
                if (canJoin && flow.isExact() && (!portable || flow.arrival().isInOrder())) {
                    loop(flow, !portable && other.isExact() && random.nextBoolean() ? List.of(other) : List.of());
                }
            }
            case 11 ->
                flows.add(isTail(other.vertex()) ? flow.at(add(new Graph.Also(other.vertex(), flow.vertex()))) : flow);
            default -> flows.add(apply(flow, operatorFor(flow)));
        }
    }

    private Flow read(Layout layout) {
        int vertex = add(new Graph.Read(feeds.events(layout, trapped), sourceOptions()));
        return new Flow(vertex, Certainty.EACH_VALUE, new Flow.Arrival(vertex, layout), Set.of(), 1);
    }

    private Operator operatorFor(Flow flow) {
        var choices = new ArrayList<>(LINEAR);
        if (flow.certainty() != Certainty.SUM_BY_KEY) {
            choices.add(Operator.KEY_BY_TIME);
        }
        if (flow.isExact()) {
            choices.addAll(ON_VALUES);
            choices.addAll(ON_PAIRS);
        }
        return pick(choices);
    }

    private Flow apply(Flow flow, Operator chosen) {
        Operator operator = chosen == Operator.FAIL && !trapped ? Operator.COUNT : chosen;
        Flow applied = flow.at(add(new Graph.Apply(flow.vertex(), operator, random.nextInt(1000))));
        return REKEYING.contains(operator) ? applied.rekeyed() : applied;
    }

    private Flow merge(Flow left, Flow right) {
        if (left.volume() + right.volume() > MAX_VOLUME) {
            flows.add(right);
            return left;
        }
        return left.and(right)
                .at(add(
                        random.nextInt(3) == 0
                                ? new Graph.Subtract(left.vertex(), right.vertex())
                                : new Graph.Merge(left.vertex(), right.vertex())));
    }

    private Flow joinUpdates(Flow flow) {
        joins++;
        Rule rule = pick(List.of(Rule.values()));
        // Only a batch run takes back what it joined before an update arrived.
        int stages = portable || rule == Rule.HISTORY ? 1 : Graph.STAGES;
        Feed updates = feeds.updates(
                portable ? Layout.BY_KEY : Layout.SCATTERED, stages, rule == Rule.UNIQUE || rule == Rule.PRESENT);
        long window = random.nextBoolean() ? Long.MAX_VALUE : random.nextInt(1, 4) * Feeds.GRID;
        Flow joined = flow.at(add(new Graph.JoinUpdates(flow.vertex(), updates, rule, window)));
        return rule == Rule.PRESENT ? joined.unordered() : joined;
    }

    private void joinStore(Flow flow) {
        joins++;
        if (portable) {
            // Online, both sides must come straight from one source.
            Flow source = read(Layout.DISTINCT_TIMES);
            Flow writes = source.at(add(new Graph.Apply(source.vertex(), Operator.FILTER_TIMES, 0)));
            Flow asks = source.at(add(new Graph.Apply(source.vertex(), Operator.FILTER_TIMES, 1)));
            if (random.nextInt(3) == 0) {
                loop(asks, List.of(writes));
            } else {
                int store = newStore(pick(List.of(Algebra.values())));
                offer(store, List.of(sumInto(store, writes, Emission.PAIRS)));
                flows.add(
                        asks.at(add(new Graph.JoinStore(asks.vertex(), store))).after(store));
            }
            return;
        }
        var earlier = new HashSet<>(flow.stores());
        for (int round = 0; round < stores.size(); round++) {
            List.copyOf(earlier).forEach(store -> earlier.addAll(awaited.get(store)));
        }
        List<Integer> joinable = IntStream.range(0, stores.size())
                .filter(store -> !earlier.contains(store))
                .boxed()
                .toList();
        int store = joinable.isEmpty() ? sum(List.of(read(Layout.SCATTERED))) : pick(joinable);
        awaited.get(store).addAll(flow.stores());
        flows.add(flow.at(add(new Graph.JoinStore(flow.vertex(), store))).after(store));
    }

    private void loop(Flow flow, List<Flow> others) {
        joins++;
        int store = newStore(pick(List.of(Algebra.values())));
        Flow joined = flow.at(add(new Graph.JoinStore(flow.vertex(), store))).after(store);
        Flow body = joined;
        for (int i = random.nextInt(3); i > 0; i--) {
            body = apply(body, pick(ON_VALUES));
        }
        var sums = new ArrayList<>(List.of(sumInto(store, body, Emission.PAIRS)));
        others.forEach(other -> sums.add(sumInto(store, other, Emission.PAIRS)));
        offer(store, sums);
        flows.add(joined);
    }

    private int sum(List<Flow> inputs) {
        Flow all = inputs.stream().reduce(Flow::and).orElseThrow();
        var algebras = new ArrayList<>(List.of(Algebra.SUM));
        if (all.isExact()) {
            algebras.add(Algebra.MAX);
        }
        // In batch, a sum that does not commute stops all folding upstream.
        if (!portable || (all.isExact() && all.arrival().isInOrder())) {
            algebras.add(Algebra.AFFINE);
        }
        Algebra algebra = pick(algebras);
        int store = newStore(algebra);
        boolean canRekey = algebra != Algebra.AFFINE
                || !portable
                || all.arrival().rekeyed().isInOrder();
        Emission emission = !canRekey || random.nextInt(3) != 0
                ? Emission.PAIRS
                : trapped && all.isExact() ? Emission.TWO_OR_FAIL : Emission.TWO;
        offer(
                store,
                inputs.stream().map(input -> sumInto(store, input, emission)).toList());
        return store;
    }

    private Flow sumInto(int store, Flow flow, Emission emission) {
        Flow input = stores.get(store).algebra() == Algebra.AFFINE ? apply(flow, Operator.LIFT) : flow;
        if (portable && stores.get(store).algebra() == Algebra.AFFINE) {
            readInOneTask(flow.vertex());
        }
        awaited.get(store).addAll(flow.stores());
        Flow summed =
                input.at(add(new Graph.Sum(input.vertex(), store, emission))).after(store);
        return emission == Emission.PAIRS ? summed : summed.and(summed);
    }

    /** An online plan refuses several tasks on a source whose order matters. */
    private void readInOneTask(int vertex) {
        if (vertices.get(vertex) instanceof Graph.Read read) {
            var options = new ArrayList<>(read.options());
            options.removeIf(SourceParallelism.class::isInstance);
            options.add(new SourceParallelism(1));
            vertices.set(vertex, new Graph.Read(read.feed(), options));
        }
        vertices.get(vertex).inputs().forEach(this::readInOneTask);
    }

    /** Lets later moves use what a store's sums emit. */
    private void offer(int store, List<Flow> sums) {
        Flow all = sums.stream().reduce(Flow::and).orElseThrow();
        Algebra algebra = stores.get(store).algebra();
        if (closing || all.volume() > MAX_VOLUME || random.nextInt(4) == 0) {
            return;
        }
        View view = pick(List.of(View.values()));
        if (algebra != Algebra.AFFINE && random.nextInt(3) == 0) {
            flows.add(pick(sums));
        } else if (view == View.WHOLE && !portable) {
            int ordered = newStore(Algebra.AFFINE);
            sumInto(ordered, changes(sums, view), Emission.PAIRS);
        } else if (view == View.DELTA && algebra == Algebra.SUM) {
            flows.add(changes(sums, view).certainOf(Certainty.SUM_BY_KEY_AND_TIME));
        } else {
            // Online, the order of arrival decides at which time a total grows by how much.
            flows.add(changes(sums, view == View.FIRST_SEEN ? view : View.GROWTH)
                    .certainOf(portable ? Certainty.SUM_BY_KEY : Certainty.SUM_BY_KEY_AND_TIME));
        }
    }

    /** The changes of all of a store's sums, since only together do they telescope. */
    private Flow changes(List<Flow> sums, View view) {
        return sums.stream()
                .map(sum -> sum.at(add(new Graph.Changes(sum.vertex(), view))))
                .reduce((left, right) -> left.and(right).at(add(new Graph.Merge(left.vertex(), right.vertex()))))
                .orElseThrow();
    }

    private int newStore(Algebra algebra) {
        stores.add(new Graph.Table(
                algebra,
                pick(List.of(
                        Batcher.minutes(7),
                        Batcher.minutes(30),
                        Batcher.hours(1),
                        Batcher.days(1),
                        Batcher.single()))));
        awaited.add(new HashSet<>());
        return stores.size() - 1;
    }

    private List<Option> sourceOptions() {
        return some(
                new CacheSize(pick(List.of(0, 1, 3, 10_000))),
                new FlatMapParallelism(random.nextInt(1, 4)),
                new SourceParallelism(random.nextInt(1, 3)),
                new FlatMapShards(random.nextInt(2) * 3));
    }

    private List<Option> some(Option... options) {
        return Arrays.stream(options).filter(option -> random.nextBoolean()).toList();
    }

    private boolean isTail(int vertex) {
        return vertices.get(vertex) instanceof Graph.Sum || vertices.get(vertex) instanceof Graph.Write;
    }

    private int add(Graph.Vertex vertex) {
        vertices.add(vertex);
        return vertices.size() - 1;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
