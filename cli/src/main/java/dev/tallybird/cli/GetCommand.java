package dev.tallybird.cli;

import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.UsageException;
import dev.tallybird.store.Reading;
import dev.tallybird.store.StoreClient;
import java.util.ArrayList;
import java.util.List;

/** Prints the rows of some keys. */
final class GetCommand implements Command {
    @Override
    public String name() {
        return "get";
    }

    @Override
    public String synopsis() {
        return "KEY...";
    }

    @Override
    public String summary() {
        return "print the rows of some keys; put -- before a key that starts with --";
    }

    @Override
    public List<JobOption> options() {
        return List.of(Layers.OPTION);
    }

    @Override
    public boolean takesOperands() {
        return true;
    }

    @Override
    public int execute(Invocation invocation) {
        return get(invocation, invocation.define());
    }

    private static <K, V> int get(Invocation invocation, JobDefinition<K, V> definition) {
        List<List<String>> typed =
                group(invocation.operands(), definition.rows().keyWidth());
        List<K> keys = typed.stream().map(definition.rows()::parseKey).toList();
        List<Reading<K, V>> readings;
        try (StoreClient<K, V> client =
                Layers.chosen(invocation.arguments(), definition.store()).openClient()) {
            readings = client.readAll(keys);
        }
        int status = 0;
        for (int i = 0; i < keys.size(); i++) {
            Reading<K, V> reading = readings.get(i);
            if (reading.total().isPresent()) {
                invocation
                        .terminal()
                        .printRow(definition
                                .rows()
                                .fields(reading.key(), reading.total().get()));
            } else {
                var message = new StringBuilder("no key '");
                TabSeparated.append(typed.get(i), message);
                invocation
                        .terminal()
                        .complain(message + "' in " + Layers.describe(invocation.arguments(), definition.store()));
                status = 1;
            }
        }
        return status;
    }

    /** Cuts the operands' fields into keys, whether tabs or the shell separated them. */
    private static List<List<String>> group(List<String> operands, int width) {
        if (operands.isEmpty()) {
            throw new UsageException("get needs at least one key");
        }
        var keys = new ArrayList<List<String>>();
        var fields = new ArrayList<String>();
        for (String operand : operands) {
            fields.addAll(TabSeparated.split(operand));
            if (fields.size() == width) {
                keys.add(List.copyOf(fields));
                fields.clear();
            } else if (fields.size() > width) {
                break;
            }
        }
        if (!fields.isEmpty()) {
            throw new UsageException("a key has " + width + (width == 1 ? " field" : " fields") + ", but " + fields
                    + " has " + fields.size() + "; separate fields by tabs, or give each as an argument");
        }
        return keys;
    }
}
