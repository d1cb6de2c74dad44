package dev.tallybird.examples.aggregate;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.algebra.Semigroup;
import dev.tallybird.codec.Codecs;
import dev.tallybird.examples.EmbeddedStores;
import dev.tallybird.examples.Tally;
import dev.tallybird.examples.Traps;
import dev.tallybird.examples.cells.Cells;
import dev.tallybird.files.CsvFiles;
import dev.tallybird.function.ToPairs;
import dev.tallybird.job.Job;
import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.RowFormat;
import dev.tallybird.job.UsageException;
import dev.tallybird.producer.Producer;
import dev.tallybird.time.Batcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Counts a table's rows by some columns, and sums another exactly. Its nodes are {@code rows} and {@code totals}. */
public final class Aggregate implements Job {
    private static final JobOption KEY = new JobOption("--key", "COL[,COL]", "the columns to group by (required)");
    private static final JobOption SUM =
            new JobOption("--sum", "COL", "a column to add up; empty and NA cells add nothing");
    private static final JobOption TIME = new JobOption(
            "--time", "COL", "a column of dates, instants or epoch numbers; without it, all is one batch");
    private static final JobOption BATCH = new JobOption("--batch", "1h|1d", "the length of a batch (default 1d)");

    @Override
    public String name() {
        return "aggregate";
    }

    @Override
    public String summary() {
        return "count the rows of CSV files by key, and sum a column exactly";
    }

    @Override
    public List<JobOption> options() {
        return List.of(KEY, SUM, TIME, BATCH, Cells.DECIMAL, Cells.TIME_FORMAT, JobOption.TRAP);
    }

    @Override
    public JobDefinition<List<String>, ?> define(JobArguments arguments) {
        var query = new Query(
                keyColumns(arguments.require(KEY)),
                arguments.find(SUM).orElse(null),
                arguments.find(TIME).orElse(null),
                new Cells(arguments));
        if (query.sum() == null) {
            return define(
                    arguments,
                    query,
                    Monoids.longSum(),
                    (row, out) -> out.emit(row.key(), 1L),
                    rows -> List.of(rows.toString()));
        }
        return define(
                arguments,
                query,
                Tally.SUM,
                (row, out) -> out.emit(row.key(), new Tally(1, row.amount())),
                Tally::fields);
    }

    private static <V> JobDefinition<List<String>, V> define(
            JobArguments arguments,
            Query query,
            Semigroup<V> semigroup,
            ToPairs<Query.Row, List<String>, V> pairs,
            Function<V, List<String>> valueFields) {
        Batcher batcher = arguments
                .choose(BATCH, Map.of("1h", Batcher.hours(1), "1d", Batcher.days(1)))
                .orElse(Batcher.days(1));
        var schema = StoreSchema.of(
                query.storeName(),
                Codecs.list(Codecs.string()),
                semigroup,
                query.time() == null ? Batcher.single() : batcher);
        var totals = EmbeddedStores.at(arguments.data().resolve("aggregate"), schema);
        return JobDefinition.of(
                () -> Traps.add(
                        Producer.source(CsvFiles.parsed(arguments.input(), query, Query.Row::time))
                                .name("rows")
                                .sumByKey(totals, pairs)
                                .name("totals"),
                        arguments,
                        schema.batcher()),
                totals,
                new Rows<>(query.keys().size(), valueFields));
    }

    private static List<String> keyColumns(String text) {
        List<String> columns =
                Arrays.stream(text.split(",", -1)).map(String::strip).toList();
        if (columns.contains("")) {
            throw new UsageException("--key has an empty column name in '" + text + "'");
        }
        return columns;
    }

    private record Rows<V>(int keyWidth, Function<V, List<String>> valueFields) implements RowFormat<List<String>, V> {
        @Override
        public List<String> parseKey(List<String> fields) {
            return fields;
        }

        @Override
        public List<String> fields(List<String> key, V value) {
            var fields = new ArrayList<String>(key.size() + 2);
            fields.addAll(key);
            fields.addAll(valueFields.apply(value));
            return fields;
        }
    }
}
