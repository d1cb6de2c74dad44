package dev.tallybird.rollup;

import dev.tallybird.Pair;
import dev.tallybird.internal.rank.Greatest;
import dev.tallybird.store.KeyRange;
import dev.tallybird.time.CalendarUnit;
import dev.tallybird.time.DateRange;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Reads a rollup's answers from the sum of its layers, as a {@link StoreClient} does. Thread-safe.
 *
 * <p>An answer for a range is put together from the fewest windows, and is absent if the key has no event in it. The read throws
 * {@link TallybirdException} if the range starts or ends inside one of the finest windows, or needs one that is no longer kept.
 */
public final class RollupClient<K, R> implements AutoCloseable {
    private final Presenter<K, ?, R> presenter;
    private final Windows windows;

    RollupClient(Presenter<K, ?, R> presenter, Windows windows) {
        this.presenter = presenter;
        this.windows = windows;
    }

    /** The key's answer over all time. */
    public Optional<R> get(K key) {
        return get(key, DateRange.ALL);
    }

    /** The key's answer for the minute, hour, day or month that holds {@code time}. */
    public Optional<R> get(K key, CalendarUnit unit, Instant time) {
        return get(key, unit.around(time.toEpochMilli(), windows.zone()));
    }

    public Optional<R> get(K key, DateRange range) {
        return getAll(List.of(key), range).get(0);
    }

    /** The key's answer for today, so far, and the days before it, {@code count} in all. */
    public Optional<R> lastDays(K key, int count, Clock clock) {
        return get(key, windows.lastDays(count, clock));
    }

    /** An answer for each key, in their order. Up to 2,000 windows a key, that takes one version and one online round trip. */
    public List<Optional<R>> getAll(List<K> keys, DateRange range) {
        return presenter.answers(keys, new Cover(windows, range));
    }

    /** The key's windows of one unit that start within {@code range}, oldest first, without those that are empty or no longer kept. */
    public List<Row<K, R>> series(K key, CalendarUnit unit, DateRange range) {
        windows.require(unit);
        var rows = new ArrayList<Row<K, R>>();
        KeyRange<Windowed<K>> stretch = unit == CalendarUnit.ALL_TIME
                ? KeyRange.startingWith(new Windowed<>(key, windows.at(unit, 0)))
                : KeyRange.between(
                        new Windowed<>(key, new Window(unit, range.start())),
                        new Windowed<>(
                                key,
                                new Window(
                                        unit,
                                        unit.around(range.end(), windows.zone()).end())));
        presenter.forEachRow(
                stretch.where(windowed -> range.contains(windowed.window().start())), rows::add);
        return rows;
    }

    /** Streams every window that is kept for some keys: by key, then from the finest unit, then by time. */
    public void forEachRow(KeyRange<K> keys, Predicate<Window> wanted, Consumer<? super Row<K, R>> action) {
        presenter.forEachRow(presenter.windowsOf(keys).where(windowed -> wanted.test(windowed.window())), action);
    }

    /** Streams the answer for {@code range} of each of some keys that has one, in the order of the keys' bytes. */
    public void forEach(KeyRange<K> keys, DateRange range, BiConsumer<K, R> action) {
        presenter.forEachAnswer(keys, new Cover(windows, range), action);
    }

    /** The keys with the greatest answers for {@code range}, greatest first and then by key. It reads all of {@code keys}. */
    public List<Pair<K, R>> top(int count, KeyRange<K> keys, DateRange range, Comparator<? super R> order) {
        var greatest = new Greatest<Pair<K, R>>(count, Comparator.comparing(Pair::value, order));
        forEach(keys, range, (key, answer) -> greatest.accept(Pair.of(key, answer)));
        return greatest.result();
    }

    @Override
    public void close() {
        presenter.client().close();
    }
}
