package dev.tallybird.testkit;

import static java.util.Objects.requireNonNull;

import dev.tallybird.Trapped;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.sink.Sink;
import dev.tallybird.time.DateRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Graphs that run as one job, since starting a job costs an engine more than running them. They agree on traps and stages. */
record Pack(List<Graph> graphs) {
    private static final int MAX_GRAPHS = 10;
    /** Where the runs over a staged input end. Some batchers have no edge there. */
    private static final List<Long> ENDS = List.of(0L, 90 * Fixtures.MINUTE, Long.MAX_VALUE);

    /** The graphs that the system properties ask for. */
    static Stream<Pack> chosen(boolean portable) {
        long first = Long.getLong("tallybird.seed", 0);
        return LongStream.range(first, first + Long.getLong("tallybird.graphs", 24))
                .mapToObj(seed -> Generator.generate(seed, portable))
                .collect(Collectors.groupingBy(
                        graph -> List.of(graph.trapped(), graph.staged(), (graph.seed() - first) / (4 * MAX_GRAPHS)),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(Pack::new);
    }

    /** Runs the graphs, and describes each whose outputs are not the oracle's. */
    List<String> disagreements(Harness harness) {
        List<Wiring> wirings =
                graphs.stream().map(graph -> new Wiring(graph, harness)).toList();
        Options options =
                wirings.stream().map(Wiring::options).reduce(Options::and).orElseThrow();
        Optional<Sink<Trapped>> trap =
                graphs.get(0).trapped() ? Optional.of(harness.newSink(Outputs::line)) : Optional.empty();
        boolean staged = graphs.get(0).staged() && harness.kind() != Harness.Kind.MEMORY;
        var counters = new HashMap<String, Long>();
        for (int stage :
                IntStream.range(staged ? 0 : Graph.STAGES - 1, Graph.STAGES).toArray()) {
            Tail job =
                    Tail.all(wirings.stream().map(wiring -> wiring.job(stage)).toArray(Tail[]::new));
            try {
                harness.run(trap.map(job::trap).orElse(job), options, new DateRange(Long.MIN_VALUE, ENDS.get(stage)))
                        .forEach((name, amount) -> counters.merge(name, amount, Long::sum));
            } catch (RuntimeException e) {
                List<Graph> named = graphs.stream()
                        .filter(graph -> graphs.size() == 1 || e.toString().contains(graph.name()))
                        .toList();
                throw new AssertionError("stage " + stage + " of " + this + " failed: " + e + "\n" + named, e);
            }
        }
        List<String> trapped = trap.map(harness::recordsIn).orElse(List.of());
        var disagreements = new ArrayList<String>();
        trapped.stream()
                .filter(line -> graphs.stream().noneMatch(graph -> line.contains(graph.name())))
                .forEach(line -> disagreements.add("the trap holds a record of no graph: " + line));
        for (int i = 0; i < graphs.size(); i++) {
            Graph graph = graphs.get(i);
            Outputs actual = wirings.get(i).read();
            Outputs expected = Oracle.expect(graph);
            List<String> own =
                    trapped.stream().filter(line -> line.contains(graph.name())).toList();
            if (staged && harness.kind() == Harness.Kind.BATCH) {
                // A run that computes an output afresh traps and counts again, so here the trap need only lack nothing.
                actual.put("trap", without(own, without(own, requireNonNull(expected.lines.get("trap")))).stream());
            } else {
                actual.put("trap", own.stream());
                actual.put(
                        "counters",
                        counters.entrySet().stream()
                                .map(Object::toString)
                                .filter(line -> line.startsWith(graph.name())));
            }
            String differences = differences(expected, actual);
            if (!differences.isEmpty()) {
                disagreements.add("\n" + graph + differences);
            }
        }
        return disagreements;
    }

    private static String differences(Outputs expected, Outputs actual) {
        var text = new StringBuilder();
        actual.lines.forEach((output, lines) -> {
            List<String> wanted = requireNonNull(expected.lines.get(output));
            if (!lines.equals(wanted)) {
                text.append("\n  %s lacks %s, and should not hold %s"
                        .formatted(output, without(wanted, lines), without(lines, wanted)));
            }
        });
        return text.toString();
    }

    private static List<String> without(List<String> lines, List<String> others) {
        var rest = new ArrayList<>(lines);
        others.forEach(rest::remove);
        return rest;
    }

    @Override
    public String toString() {
        return "seeds " + graphs.stream().map(Graph::seed).toList();
    }
}
