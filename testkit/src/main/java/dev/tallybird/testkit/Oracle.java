package dev.tallybird.testkit;

import static java.util.Objects.requireNonNull;

import dev.tallybird.Pair;
import dev.tallybird.Trapped;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Works out a graph's outputs on plain lists, a whole stream at a time, as no platform does.
 *
 * <p>It keeps no running total. A join or a change adds up the deltas that the definition lets it see, taking them from the previous pass
 * over the graph, and passes repeat until the deltas stay the same. Nothing can see itself, so that happens, and at one answer.
 */
final class Oracle {
    private static final int NO_JOIN = -1;

    private final Graph graph;
    private final Map<Edge, Integer> ranks;
    private final List<List<Row>> previous;
    private final List<List<Row>> deltas = new ArrayList<>();
    private final List<List<Row>> streams = new ArrayList<>();
    private final List<Trapped> trapped = new ArrayList<>();
    private final Map<String, Long> counters = new HashMap<>();
    private final Outputs outputs = new Outputs();

    private Oracle(Graph graph, Map<Edge, Integer> ranks, List<List<Row>> previous) {
        this.graph = graph;
        this.ranks = ranks;
        this.previous = previous;
        graph.stores().forEach(store -> deltas.add(new ArrayList<>()));
        for (int vertex = 0; vertex < graph.vertices().size(); vertex++) {
            streams.add(stream(vertex));
        }
        deltas.forEach(rows -> rows.sort(Row.ORDER));
    }

    static Outputs expect(Graph graph) {
        var ranks = new HashMap<Edge, Integer>();
        graph.tails().forEach(tail -> rank(graph, tail, ranks));
        var pass = new Oracle(graph, ranks, Collections.nCopies(graph.stores().size(), List.of()));
        while (!pass.deltas.equals(pass.previous)) {
            pass = new Oracle(graph, ranks, pass.deltas);
        }
        for (int store = 0; store < graph.stores().size(); store++) {
            var totals = new HashMap<Long, Long>();
            Algebra algebra = graph.stores().get(store).algebra();
            pass.deltas.get(store).forEach(row -> totals.merge(row.key(), row.value(), algebra::plus));
            pass.outputs.store(
                    store,
                    totals.entrySet().stream()
                            .map(total -> Pair.of(total.getKey(), total.getValue()))
                            .toList());
        }
        pass.outputs.put("trap", pass.trapped.stream().map(Outputs::line));
        pass.outputs.put("counters", pass.counters.entrySet().stream().map(Object::toString));
        return pass.outputs;
    }

    /** Numbers sources and branches in the order in which they are built, when each is built on first being reached from the tail. */
    private static void rank(Graph graph, int index, Map<Edge, Integer> ranks) {
        if (ranks.containsKey(new Edge(index, 0))) {
            return;
        }
        Graph.Vertex vertex = graph.vertices().get(index);
        for (int input : vertex.inputs()) {
            rank(graph, input, ranks);
            // Each side of an either starts with an operator of its own, while a merge comes after both.
            if (vertex instanceof Graph.Subtract) {
                ranks.putIfAbsent(new Edge(index, 0), ranks.size());
            }
        }
        ranks.putIfAbsent(new Edge(index, 0), ranks.size());
        ranks.put(new Edge(index, 1), ranks.size());
    }

    private List<Row> stream(int index) {
        Graph.Vertex vertex = graph.vertices().get(index);
        if (vertex instanceof Graph.Read read) {
            return rows(read.feed(), rankOf(index, 0));
        } else if (vertex instanceof Graph.Also) {
            return input(index, 1);
        }
        List<Row> rows = input(index, 0);
        if (vertex instanceof Graph.Merge) {
            return Stream.concat(rows.stream(), input(index, 1).stream()).toList();
        } else if (vertex instanceof Graph.Subtract) {
            return Stream.concat(rows.stream(), input(index, 1).stream().map(row -> row.with(-row.value())))
                    .toList();
        } else if (vertex instanceof Graph.Apply apply) {
            return expand(rows, row -> apply(index, apply, row));
        } else if (vertex instanceof Graph.Write write) {
            outputs.sink(
                    index,
                    write.certainty(),
                    rows.stream()
                            .map(row -> Outputs.line(row.key(), row.time(), row.value()))
                            .toList());
            return rows;
        } else if (vertex instanceof Graph.Sum sum) {
            List<Row> added = expand(rows, row -> emit(index, sum.emission(), row));
            deltas.get(sum.store()).addAll(added);
            return added;
        } else if (vertex instanceof Graph.Changes changes) {
            int store = ((Graph.Sum) graph.vertices().get(changes.input())).store();
            return rows.stream()
                    .map(row -> row.with(Formulas.viewed(
                            changes.view(),
                            total(store, row, delta -> delta.precedes(row)),
                            row.value(),
                            graph.stores().get(store).algebra())))
                    .toList();
        } else if (vertex instanceof Graph.JoinStore join) {
            return rows.stream()
                    .map(row -> row.joinedAt(index)
                            .with(Formulas.joined(
                                    row.value(),
                                    total(
                                            join.store(),
                                            row,
                                            delta -> delta.time() < row.time()
                                                    || (delta.join() == index && delta.precedes(row))))))
                    .toList();
        }
        var join = (Graph.JoinUpdates) vertex;
        List<Row> updates = rows(join.updates(), 0).stream().sorted(Row.ORDER).toList();
        return rows.stream()
                .map(row -> row.with(Formulas.joined(row.value(), answer(join, updates, row))))
                .toList();
    }

    private List<Row> rows(Feed feed, int rank) {
        var rows = new ArrayList<Row>();
        for (int file = 0; file < feed.files().size(); file++) {
            for (int position = 0; position < feed.files().get(file).size(); position++) {
                Feed.Entry entry = feed.files().get(file).get(position);
                String place = ListsSource.placeOf(feed.fileName(file), position);
                if (entry.readable()) {
                    rows.add(new Row(
                            entry.key(), entry.value(), entry.time(), List.of(rank, file, position), place, NO_JOIN));
                } else {
                    trapped.add(new Trapped(place, "source", "", entry.toString()));
                }
            }
        }
        return rows;
    }

    private List<Pair<Long, Long>> apply(int index, Graph.Apply apply, Row row) {
        long key = row.key();
        long value = row.value();
        int salt = apply.salt();
        List<Pair<Long, Long>> same = List.of(Pair.of(key, value));
        return switch (apply.operator()) {
            case MAP_VALUES -> List.of(Pair.of(key, Formulas.value(value, salt)));
            case FILTER_VALUES -> Formulas.keeps(value, salt) ? same : List.of();
            case FLAT_MAP_VALUES ->
                Formulas.several(value, salt).stream()
                        .map(each -> Pair.of(key, each))
                        .toList();
            case COUNT -> {
                counters.merge(graph.name() + index, 1L, Long::sum);
                yield same;
            }
            case FAIL -> Formulas.keeps(value, salt) ? same : trap(index, row);
            case OPTION_MAP -> Formulas.keeps(key + value, salt) ? List.of(Pair.of(key, key + value)) : List.of();
            case FLAT_MAP ->
                Formulas.several(key + value, salt).stream()
                        .map(each -> Pair.of(each, value + each))
                        .toList();
            case SWAP -> List.of(Pair.of(value, key));
            case SCALE -> List.of(Pair.of(key, -2 * value));
            case MAP_KEYS -> List.of(Pair.of(Formulas.key(key, salt), value));
            case FILTER_KEYS -> Formulas.keeps(key, salt) ? same : List.of();
            case FLAT_MAP_KEYS ->
                Formulas.several(key, salt).stream()
                        .map(each -> Pair.of(each, value))
                        .toList();
            case KEY_BY_TIME -> List.of(Pair.of(Formulas.key(row.time(), key), value));
            case FILTER_TIMES -> (row.time() & 1) == salt ? same : List.of();
            case LIFT -> List.of(Pair.of(key, Formulas.lift(value)));
        };
    }

    private List<Pair<Long, Long>> emit(int index, Graph.Emission emission, Row row) {
        if (emission == Graph.Emission.TWO_OR_FAIL && !Formulas.keeps(row.value(), 0)) {
            return trap(index, row);
        }
        return List.of(Pair.of(row.key(), row.value()), Pair.of(row.key() + 1, -row.value()))
                .subList(0, emission == Graph.Emission.PAIRS ? 1 : 2);
    }

    private List<Pair<Long, Long>> trap(int index, Row row) {
        trapped.add(new Trapped(
                row.place(),
                "node",
                graph.refusal(index),
                Pair.of(row.key(), row.value()).toString()));
        return List.of();
    }

    private Optional<Long> total(int store, Row of, Predicate<Row> visible) {
        return previous.get(store).stream()
                .filter(delta -> delta.key() == of.key() && visible.test(delta))
                .map(Row::value)
                .reduce(graph.stores().get(store).algebra()::plus);
    }

    private static Optional<Long> answer(Graph.JoinUpdates join, List<Row> updates, Row row) {
        Stream<Row> ofKey = updates.stream().filter(update -> update.key() == row.key());
        Predicate<Row> earlier = update -> update.time() < row.time();
        return switch (join.rule()) {
            case UNIQUE, PRESENT -> ofKey.map(Row::value).findAny();
            case LATEST, HISTORY ->
                ofKey.filter(earlier)
                        .max(Row.ORDER)
                        .filter(newest -> newest.value() != 0 && row.time() - newest.time() < join.window())
                        .map(Row::value);
            case SUM ->
                ofKey.filter(earlier)
                        .map(Row::value)
                        .filter(value -> value != 0)
                        .reduce(Long::sum);
            case ORDERED_SUM ->
                ofKey.filter(earlier)
                        .map(update -> Formulas.lift(update.value()))
                        .reduce(Algebra.AFFINE::plus);
        };
    }

    private List<Row> input(int index, int side) {
        return streams.get(graph.vertices().get(index).inputs().get(side)).stream()
                .map(row -> row.turn(rankOf(index, side)))
                .toList();
    }

    private int rankOf(int index, int side) {
        return requireNonNull(ranks.get(new Edge(index, side)));
    }

    private static List<Row> expand(List<Row> rows, Function<Row, List<Pair<Long, Long>>> function) {
        var results = new ArrayList<Row>();
        for (Row row : rows) {
            List<Pair<Long, Long>> pairs = function.apply(row);
            for (int i = 0; i < pairs.size(); i++) {
                results.add(row.turn(i).with(pairs.get(i).key(), pairs.get(i).value()));
            }
        }
        return results;
    }

    private record Edge(int vertex, int side) {}

    /**
     * A value in a stream.
     *
     * @param path its event's source, file and position, and then the branch and the result that it took at each vertex
     * @param join the last join against one of the graph's stores that it went through
     */
    private record Row(long key, long value, long time, List<Integer> path, String place, int join) {
        static final Comparator<Row> ORDER = Comparator.comparingLong(Row::time).thenComparing(Row::comparePaths);

        /** A value and what derives from it are tied, so neither precedes the other. */
        private int comparePaths(Row other) {
            for (int i = 0; i < Math.min(path.size(), other.path.size()); i++) {
                if (!path.get(i).equals(other.path.get(i))) {
                    return path.get(i).compareTo(other.path.get(i));
                }
            }
            return 0;
        }

        boolean precedes(Row other) {
            return ORDER.compare(this, other) < 0;
        }

        Row turn(int choice) {
            var longer = new ArrayList<>(path);
            longer.add(choice);
            return new Row(key, value, time, longer, place, join);
        }

        Row with(long newValue) {
            return with(key, newValue);
        }

        Row with(long newKey, long newValue) {
            return new Row(newKey, newValue, time, path, place, join);
        }

        Row joinedAt(int vertex) {
            return new Row(key, value, time, path, place, vertex);
        }
    }
}
