package dev.tallybird.cli;

import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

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
        return Stream.concat(Stream.of(Layers.OPTION), TimeChoice.OPTIONS.stream())
                .toList();
    }

    @Override
    public boolean takesOperands() {
        return true;
    }

    @Override
    public int execute(Invocation invocation) {
        JobDefinition<?, ?> definition = invocation.define();
        int status = 0;
        try (Rows rows = Layers.open(invocation.arguments(), definition)) {
            List<List<String>> keys = group(invocation.operands(), rows);
            List<List<List<String>>> found = rows.get(keys);
            for (int i = 0; i < keys.size(); i++) {
                found.get(i).forEach(invocation.terminal()::printRow);
                if (found.get(i).isEmpty()) {
                    var message = new StringBuilder("no key '");
                    TabSeparated.append(keys.get(i), message);
                    invocation
                            .terminal()
                            .complain(message + "' in " + Layers.describe(invocation.arguments(), definition.store()));
                    status = 1;
                }
            }
        }
        return status;
    }

    /** Cuts the operands' fields into keys, whether tabs or the shell separated them. A key may have a window after it. */
    private static List<List<String>> group(List<String> operands, Rows rows) {
        if (operands.isEmpty()) {
            throw new UsageException("get needs at least one key");
        }
        int width = rows.keyWidth();
        var keys = new ArrayList<List<String>>();
        List<String> fields = new ArrayList<>();
        for (String operand : operands) {
            if (fields.size() > width || (fields.size() == width && !rows.isWindow(operand))) {
                keys.add(checked(fields, rows));
                fields = new ArrayList<>();
            }
            fields.addAll(TabSeparated.split(operand));
        }
        keys.add(checked(fields, rows));
        return keys;
    }

    private static List<String> checked(List<String> fields, Rows rows) {
        int width = rows.keyWidth();
        if (fields.size() != width && !(fields.size() == width + 1 && rows.isWindow(fields.get(width)))) {
            throw new UsageException("a key has " + width + (width == 1 ? " field" : " fields")
                    + (rows.labelWidth() > width ? " and perhaps a window as dump prints it" : "") + ", but " + fields
                    + " has " + fields.size() + "; separate fields by tabs, or give each as an argument");
        }
        return List.copyOf(fields);
    }
}
