package dev.tallybird.examples.aggregate;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Aggregator;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.algebra.Semigroup;
import dev.tallybird.examples.Stores;
import dev.tallybird.examples.Tally;
import dev.tallybird.examples.Topics;
import dev.tallybird.examples.Traps;
import dev.tallybird.examples.cells.Cells;
import dev.tallybird.function.Fn;
import dev.tallybird.job.Job;
import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.UsageException;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.rollup.Rollup;
import dev.tallybird.rollup.Windows;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.CalendarUnit;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Counts a table's rows by some columns, and sums another exactly. Its nodes are {@code rows} and {@code totals}. */
public final class Aggregate implements Job {
    private static final JobOption KEY = new JobOption("--key", "COL[,COL]", "the columns to group by (required)");
    private static final JobOption SUM =
            new JobOption("--sum", "COL", "a column to add up; empty and NA cells add nothing");
    private static final JobOption TIME = new JobOption(
            "--time", "COL", "a column of dates, instants or epoch numbers; without it, all is one batch");
    private static final JobOption BATCH = new JobOption("--batch", "1h|1d", "the length of a batch (default 1d)");
    private static final JobOption WINDOW =
            new JobOption("--window", "hour|day|month", "group by the time's window too");
    private static final JobOption ZONE =
            new JobOption("--zone", "ZONE", "the zone of windows, of days, and of times with no offset (default UTC)");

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
        return List.of(
                KEY,
                SUM,
                TIME,
                BATCH,
                WINDOW,
                ZONE,
                Cells.DECIMAL,
                Cells.TIME_FORMAT,
                Stores.ONLINE,
                Topics.KAFKA,
                Topics.HEADER,
                JobOption.TRAP);
    }

    @Override
    public JobDefinition<?, ?> define(JobArguments arguments) {
        for (JobOption option : List.of(WINDOW, ZONE)) {
            if (arguments.find(option).isPresent() && arguments.find(TIME).isEmpty()) {
                throw new UsageException(option.name() + " needs " + TIME.synopsis());
            }
        }
        ZoneId zone = arguments.find(ZONE).map(Aggregate::zone).orElse(ZoneOffset.UTC);
        var query = new Query(
                keyColumns(arguments.require(KEY)),
                arguments.find(SUM).orElse(null),
                arguments.find(TIME).orElse(null),
                new Cells(arguments, zone));
        return query.sum() == null
                ? define(arguments, query, Monoids.longSum(), row -> 1L, rows -> List.of(rows.toString()))
                : define(arguments, query, Tally.SUM, row -> new Tally(1, row.amount()), Tally::fields);
    }

    private static <V> JobDefinition<?, ?> define(
            JobArguments arguments,
            Query query,
            Semigroup<V> semigroup,
            Fn<Query.Row, V> value,
            Function<V, List<String>> valueFields) {
        Batcher batcher = batcher(arguments, query);

        var rows = new ColumnRows<>(query.keys().size(), valueFields);
        Supplier<Producer<Query.Row>> table =
                () -> Producer.source(Topics.orCsvFiles(arguments, query, Query.Row::time))
                        .name("rows");
        UnaryOperator<Tail> finish = job -> Traps.add(job.name("totals"), arguments, batcher);

        Optional<CalendarUnit> unit = arguments.choose(
                WINDOW, Map.of("hour", CalendarUnit.HOUR, "day", CalendarUnit.DAY, "month", CalendarUnit.MONTH));
        if (unit.isPresent()) {
            var windowed = Rollup.of(
                            query.storeName(),
                            ColumnRows.KEYS,
                            Aggregator.of(semigroup).on(value::apply),
                            Windows.of(query.cells().zone(), unit.get()),
                            batcher)
                    .storedIn(schema -> Stores.of(arguments, "aggregate", schema));
            return JobDefinition.of(
                    () -> finish.apply(table.get().aggregateByKey(windowed, Query.Row::key)), windowed, rows);
        }
        var totals = Stores.of(
                arguments, "aggregate", StoreSchema.of(query.storeName(), ColumnRows.KEYS, semigroup, batcher));
        return JobDefinition.of(
                        () -> finish.apply(
                                table.get().sumByKey(totals, (row, out) -> out.emit(row.key(), value.apply(row)))),
                        totals,
                        rows)
                .inZone(query.cells().zone());
    }

    private static Batcher batcher(JobArguments arguments, Query query) {
        ZoneId zone = query.cells().zone();
        Batcher days = zone.equals(ZoneOffset.UTC) ? Batcher.days(1) : Batcher.days(1, zone);
        Batcher chosen = arguments
                .choose(BATCH, Map.of("1h", Batcher.hours(1), "1d", days))
                .orElse(days);
        return query.time() == null ? Batcher.single() : chosen;
    }

    private static ZoneId zone(String text) {
        try {
            return ZoneId.of(text).normalized();
        } catch (DateTimeException e) {
            throw new UsageException("--zone takes a zone such as America/New_York or +05:30, not '" + text + "'");
        }
    }

    private static List<String> keyColumns(String text) {
        List<String> columns =
                Arrays.stream(text.split(",", -1)).map(String::strip).toList();
        if (columns.contains("")) {
            throw new UsageException("--key has an empty column name in '" + text + "'");
        }
        return columns;
    }
}
