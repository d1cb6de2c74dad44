package dev.tallybird.testkit;

import dev.tallybird.option.FlatMapShards;
import dev.tallybird.option.Option;
import dev.tallybird.time.Batcher;
import java.util.List;
import java.util.stream.Stream;

/**
 * A job and its input as data, from which {@link Wiring} makes a producer and {@link Oracle} the expected outputs. Every stream holds
 * pairs of longs. Vertices name their inputs, and stores, by index.
 *
 * @param staged whether a platform that stores gets the input over {@link #STAGES} runs
 * @param tails the vertices that the job ends in, in the order given to {@code Tail.all}
 */
record Graph(
        long seed,
        boolean trapped,
        boolean staged,
        List<Option> options,
        List<Table> stores,
        List<Vertex> vertices,
        List<Integer> tails) {
    static final int STAGES = 3;

    /** Starts the name of all that belongs to this graph, so that many graphs can share a job. */
    String name() {
        return nameOf(seed);
    }

    static String nameOf(long seed) {
        return "g" + seed + "-";
    }

    /** What a vertex says when it refuses a value. A trap must give the event's place, unless a shuffle may lie before the vertex. */
    String refusal(int vertex) {
        return name() + vertex + (mayFollowShuffle(vertex) ? " refuses" : " refuses" + Outputs.IN_PLACE);
    }

    private boolean mayFollowShuffle(int index) {
        if (vertices.get(index) instanceof Read read) {
            return Stream.concat(read.options().stream(), options.stream())
                    .anyMatch(option -> option instanceof FlatMapShards shards && shards.tasks() > 0);
        }
        return vertices.get(index).inputs().stream()
                .anyMatch(input -> vertices.get(input) instanceof Changes
                        || vertices.get(input) instanceof JoinStore
                        || vertices.get(input) instanceof JoinUpdates
                        || mayFollowShuffle(input));
    }

    @Override
    public String toString() {
        var text = new StringBuilder("seed " + seed + ", trapped=" + trapped + ", staged=" + staged + ", " + options);
        for (int i = 0; i < stores.size(); i++) {
            text.append("\n  store ").append(i).append(": ").append(stores.get(i));
        }
        for (int i = 0; i < vertices.size(); i++) {
            text.append("\n  ").append(i).append(": ").append(vertices.get(i));
        }
        return text.append("\n  tails: ").append(tails).toString();
    }

    record Table(Algebra algebra, Batcher batcher) {}

    sealed interface Vertex {
        List<Integer> inputs();
    }

    sealed interface Unary extends Vertex {
        int input();

        @Override
        default List<Integer> inputs() {
            return List.of(input());
        }
    }

    record Read(Feed feed, List<Option> options) implements Vertex {
        @Override
        public List<Integer> inputs() {
            return List.of();
        }
    }

    /** A stateless operator. The salt varies its function. */
    record Apply(int input, Operator operator, int salt) implements Unary {}

    record Merge(int left, int right) implements Vertex {
        @Override
        public List<Integer> inputs() {
            return List.of(left, right);
        }
    }

    /** A merge that negates the values on the right. */
    record Subtract(int left, int right) implements Vertex {
        @Override
        public List<Integer> inputs() {
            return List.of(left, right);
        }
    }

    record Also(int tail, int next) implements Vertex {
        @Override
        public List<Integer> inputs() {
            return List.of(tail, next);
        }
    }

    record Write(int input, Certainty certainty) implements Unary {}

    /** A sum, whose stream is its deltas. */
    record Sum(int input, int store, Emission emission) implements Unary {}

    /** A number for each change of the sum {@code input}. */
    record Changes(int input, View view) implements Unary {}

    /** Joins against one of the graph's stores, and multiplies each value by a digest of its match. */
    record JoinStore(int input, int store) implements Unary {}

    /** Joins against {@code updates}, and multiplies likewise. An update whose value is 0 removes its key. */
    record JoinUpdates(int input, Feed updates, Rule rule, long window) implements Unary {}

    enum Operator {
        MAP_VALUES,
        FILTER_VALUES,
        FLAT_MAP_VALUES,
        COUNT,
        FAIL,
        OPTION_MAP,
        FLAT_MAP,
        SWAP,
        SCALE,
        MAP_KEYS,
        FILTER_KEYS,
        FLAT_MAP_KEYS,
        KEY_BY_TIME,
        /** Keeps the events at even times if the salt is 0, and else those at odd times. */
        FILTER_TIMES,
        /** Makes each value an operand of {@link Algebra#AFFINE} that loses nothing of the total before it. */
        LIFT
    }

    enum Emission {
        PAIRS,
        /** A function emits each pair, and its negation under the next key. */
        TWO,
        /** The same, but for some values it throws in between. */
        TWO_OR_FAIL
    }

    enum View {
        DELTA,
        FIRST_SEEN,
        /** A digest of the new total, less that of the old. */
        GROWTH,
        /** A digest of the whole change, which shows any folding. */
        WHOLE
    }

    enum Rule {
        UNIQUE,
        LATEST,
        SUM,
        ORDERED_SUM,
        /** As {@link #LATEST}, through a lookup that takes several keys at a time. */
        HISTORY,
        /** As {@link #UNIQUE}, but online through a lookup of the present. */
        PRESENT
    }

    /** What is promised of a stream, however a platform folds changes. Each promises less than the one before. */
    enum Certainty {
        EACH_VALUE,
        SUM_BY_KEY_AND_TIME,
        SUM_BY_KEY;

        Certainty and(Certainty other) {
            return compareTo(other) > 0 ? this : other;
        }
    }
}
