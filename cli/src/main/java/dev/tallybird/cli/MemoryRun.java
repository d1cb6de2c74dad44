package dev.tallybird.cli;

import dev.tallybird.Trapped;
import dev.tallybird.internal.plan.Reachability;
import dev.tallybird.job.JobDefinition;
import dev.tallybird.memory.MemoryPlatform;
import dev.tallybird.memory.MemoryResult;
import dev.tallybird.producer.Node;
import dev.tallybird.producer.Operation;
import dev.tallybird.producer.Tail;
import dev.tallybird.sink.Sink;
import dev.tallybird.time.DateRange;
import java.util.List;
import java.util.Optional;

/** Runs a job on the memory platform, which stores nothing, and prints what it would have stored. */
final class MemoryRun {
    private MemoryRun() {}

    static <K, V> void print(JobDefinition<K, V> definition, Tail graph, DateRange range, Terminal terminal) {
        MemoryResult result =
                MemoryPlatform.create(definition.options()).plan(graph).run(range);
        var printed = new long[1];
        try (Rows rows = Rows.open(definition, result.contentsOf(definition.store()), TimeChoice.NONE)) {
            rows.forEach(List.of(), row -> {
                terminal.printRow(row);
                printed[0]++;
            });
        }
        if (printed[0] == 0) {
            terminal.report("no keys: the input holds nothing to count");
        }
        List<Trapped> trapped = trapOf(graph).map(result::written).orElse(List.of());
        trapped.forEach(record -> terminal.report("trapped: " + record.toLine()));
        if (!trapped.isEmpty()) {
            terminal.report(trapped.size() + " records trapped");
        }
        result.counters().forEach((name, total) -> terminal.report("counter " + name + ": " + total));
    }

    private static Optional<Sink<Trapped>> trapOf(Tail graph) {
        for (Node node : Reachability.from(List.of(graph.node()), Node::inputs)) {
            if (node.operation() instanceof Operation.Trap trap) {
                return Optional.of(trap.sink());
            }
        }
        return Optional.empty();
    }
}
