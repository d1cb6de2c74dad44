package dev.tallybird.cli;

import dev.tallybird.job.Readout;
import dev.tallybird.job.RowFormat;
import dev.tallybird.job.UsageException;
import dev.tallybird.rollup.RollupClient;
import dev.tallybird.rollup.Row;
import dev.tallybird.rollup.Window;
import dev.tallybird.rollup.Windowed;
import dev.tallybird.rollup.Windows;
import dev.tallybird.store.KeyRange;
import dev.tallybird.store.Store;
import dev.tallybird.time.CalendarUnit;
import dev.tallybird.time.DateRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A rollup's rows: one for each key and window, or one for each key if a range is chosen and no unit is. */
record AnswerRows<K, R>(RollupClient<K, R> client, Windows windows, RowFormat<K, R> format, TimeChoice times)
        implements Rows {
    @SuppressWarnings("unchecked") // The store has the rollup's schema.
    static <K, S, R> Rows open(Readout.Answers<K, S, R> answers, Store<?, ?> store, TimeChoice times) {
        Windows windows = answers.rollup().windows();
        times.unit().filter(unit -> !windows.units().contains(unit)).ifPresent(unit -> {
            throw new UsageException("this job has no windows by " + unit + ", only by " + windows);
        });
        return new AnswerRows<>(
                answers.rollup()
                        .storedIn(schema -> (Store<Windowed<K>, S>) store)
                        .openClient(),
                windows,
                answers.rows(),
                times);
    }

    @Override
    public int keyWidth() {
        return format.keyWidth();
    }

    @Override
    public int labelWidth() {
        return keyWidth() + (sumsRange() ? 0 : 1);
    }

    @Override
    public boolean isWindow(String field) {
        return !sumsRange() && WindowText.parse(field, windows).isPresent();
    }

    @Override
    public List<List<List<String>>> get(List<List<String>> typed) {
        List<K> keys = typed.stream()
                .map(fields -> format.parseKey(fields.subList(0, keyWidth())))
                .toList();
        if (sumsRange()) {
            List<Optional<R>> answers = client.getAll(keys, range());
            return IntStream.range(0, keys.size())
                    .mapToObj(i -> answers.get(i).map(answer -> format.fields(keys.get(i), answer)).stream()
                            .toList())
                    .toList();
        }
        return IntStream.range(0, keys.size())
                .mapToObj(i ->
                        windowsOf(keys.get(i), typed.get(i)).map(this::fields).toList())
                .toList();
    }

    @Override
    public void forEach(List<String> prefix, Consumer<List<String>> action) {
        KeyRange<K> keys = prefix.isEmpty() ? KeyRange.all() : format.keysStartingWith(prefix);
        if (sumsRange()) {
            client.forEach(keys, range(), (key, answer) -> action.accept(format.fields(key, answer)));
        } else {
            List<CalendarUnit> units = units();
            client.forEachRow(
                    keys,
                    window -> units.contains(window.unit()) && range().contains(window.start()),
                    row -> action.accept(fields(row)));
        }
    }

    @Override
    public void close() {
        client.close();
    }

    private Stream<Row<K, R>> windowsOf(K key, List<String> typed) {
        if (typed.size() == keyWidth()) {
            return units().stream().flatMap(unit -> client.series(key, unit, range()).stream());
        }
        Window window = WindowText.parse(typed.get(keyWidth()), windows).orElseThrow();
        return client.series(key, window.unit(), windows.rangeOf(window)).stream();
    }

    private List<String> fields(Row<K, R> row) {
        var fields = new ArrayList<>(format.fields(row.key(), row.answer()));
        fields.add(keyWidth(), WindowText.of(row.window(), windows));
        return fields;
    }

    private boolean sumsRange() {
        return times.unit().isEmpty()
                && (times.range().isPresent() || windows.units().equals(List.of(CalendarUnit.ALL_TIME)));
    }

    private List<CalendarUnit> units() {
        return times.unit().map(List::of).orElse(windows.units());
    }

    private DateRange range() {
        return times.range().orElse(DateRange.ALL);
    }
}
