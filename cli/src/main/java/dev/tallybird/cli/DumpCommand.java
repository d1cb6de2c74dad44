package dev.tallybird.cli;

import dev.tallybird.Pair;
import dev.tallybird.internal.rank.Greatest;
import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.UsageException;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Prints a whole store, or a part of it. */
final class DumpCommand implements Command {
    private static final JobOption PREFIX =
            new JobOption("--prefix", "TEXT", "only the keys that start so, with tabs between their fields");
    private static final JobOption TOP =
            new JobOption("--top", "N", "only the N rows with the greatest values, greatest first");
    private static final JobOption BY = new JobOption(
            "--by", "FIELD", "the field that --top ranks by, counted from 1 (default: the value's first)");

    @Override
    public String name() {
        return "dump";
    }

    @Override
    public String synopsis() {
        return "[--layer hybrid|offline|online] [--prefix TEXT] [--top N] [--from T] [--to T]";
    }

    @Override
    public String summary() {
        return "print every key's row, in key order";
    }

    @Override
    public List<JobOption> options() {
        return Stream.concat(Stream.of(Layers.OPTION, PREFIX, TOP, BY), TimeChoice.OPTIONS.stream())
                .toList();
    }

    @Override
    public int execute(Invocation invocation) {
        JobArguments arguments = invocation.arguments();
        JobDefinition<?, ?> definition = invocation.define();
        Optional<Integer> top = arguments.findCount(TOP);
        if (top.isEmpty() && arguments.find(BY).isPresent()) {
            throw new UsageException("--by needs --top");
        }
        var printed = new long[1];
        Consumer<List<String>> print = row -> {
            invocation.terminal().printRow(row);
            printed[0]++;
        };
        try (Rows rows = Layers.open(arguments, definition)) {
            List<String> prefix =
                    arguments.find(PREFIX).map(TabSeparated::split).orElse(List.of());
            if (prefix.size() > rows.keyWidth()) {
                throw new UsageException(
                        "--prefix has " + prefix.size() + " fields, and a key only " + rows.keyWidth());
            }
            if (top.isEmpty()) {
                forEach(rows, prefix, print);
            } else {
                int field = arguments.findCount(BY).orElse(rows.labelWidth() + 1);
                var greatest = new Greatest<Pair<BigDecimal, List<String>>>(top.get(), Comparator.comparing(Pair::key));
                forEach(rows, prefix, row -> greatest.accept(Pair.of(numberIn(row, field), row)));
                greatest.result().forEach(ranked -> print.accept(ranked.value()));
            }
        }
        if (printed[0] == 0) {
            invocation.terminal().report("no keys in " + Layers.describe(arguments, definition.store()));
        }
        return 0;
    }

    private static void forEach(Rows rows, List<String> prefix, Consumer<List<String>> action) {
        int last = prefix.size() - 1;
        rows.forEach(
                prefix,
                last < 0
                        ? action
                        : row -> {
                            if (row.subList(0, last).equals(prefix.subList(0, last))
                                    && row.get(last).startsWith(prefix.get(last))) {
                                action.accept(row);
                            }
                        });
    }

    private static BigDecimal numberIn(List<String> row, int field) {
        try {
            return new BigDecimal(field <= row.size() ? row.get(field - 1) : "");
        } catch (NumberFormatException e) {
            throw new UsageException("--top ranks by a number, but field " + field + " of " + row
                    + " is none; choose another with --by");
        }
    }
}
