package dev.tallybird.cli;

import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.JobOption;
import dev.tallybird.store.StoreClient;
import java.util.List;

/** Prints a whole store. */
final class DumpCommand implements Command {
    @Override
    public String name() {
        return "dump";
    }

    @Override
    public String synopsis() {
        return "[--layer hybrid|offline|online]";
    }

    @Override
    public String summary() {
        return "print every key's row, in key order";
    }

    @Override
    public List<JobOption> options() {
        return List.of(Layers.OPTION);
    }

    @Override
    public int execute(Invocation invocation) {
        dump(invocation, invocation.define());
        return 0;
    }

    private static <K, V> void dump(Invocation invocation, JobDefinition<K, V> definition) {
        Terminal terminal = invocation.terminal();
        var printed = new long[1];
        try (StoreClient<K, V> client =
                Layers.chosen(invocation.arguments(), definition.store()).openClient()) {
            client.forEach(reading -> {
                terminal.printRow(
                        definition.rows().fields(reading.key(), reading.total().orElseThrow()));
                printed[0]++;
            });
        }
        if (printed[0] == 0) {
            terminal.report("no keys in " + Layers.describe(invocation.arguments(), definition.store()));
        }
    }
}
