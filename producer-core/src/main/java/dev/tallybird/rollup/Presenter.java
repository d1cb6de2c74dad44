package dev.tallybird.rollup;

import dev.tallybird.cell.KeyBounds;
import dev.tallybird.internal.sum.Addition;
import dev.tallybird.store.KeyRange;
import dev.tallybird.store.Reading;
import dev.tallybird.store.StoreClient;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads a rollup's sums, adds up those of a range, and presents them. */
record Presenter<K, S, R>(Rollup<K, ?, S, R> rollup, StoreClient<Windowed<K>, S> client) {
    /** Beyond this many windows for a key, finding those that exist is cheaper than asking for each. */
    private static final int MAX_WINDOWS_TO_FETCH = 2_000;

    List<Optional<R>> answers(List<K> keys, Cover cover) {
        List<Window> windows = cover.list(MAX_WINDOWS_TO_FETCH).orElse(null);
        if (windows == null) {
            return keys.stream().map(key -> scanned(key, cover)).toList();
        }
        List<Reading<Windowed<K>, S>> readings = client.readAll(keys.stream()
                .flatMap(key -> windows.stream().map(window -> new Windowed<>(key, window)))
                .toList());
        readings.stream().findFirst().ifPresent(reading -> cover.requireKept(reading.coverage()));
        return IntStream.range(0, keys.size())
                .mapToObj(i -> present(readings.subList(i * windows.size(), (i + 1) * windows.size())))
                .toList();
    }

    void forEachAnswer(KeyRange<K> keys, Cover cover, BiConsumer<K, R> action) {
        // Checked twice, since a version may be published in between.
        cover.requireKept(client.coverage());
        var group = new ArrayList<Reading<Windowed<K>, S>>();
        Runnable endGroup = () -> {
            group.sort(
                    Comparator.comparingLong(reading -> reading.key().window().start()));
            present(group).ifPresent(answer -> action.accept(group.get(0).key().key(), answer));
            group.clear();
        };
        cover.requireKept(client.forEach(
                windowsOf(keys).where(windowed -> cover.contains(windowed.window())), reading -> {
                    if (!group.isEmpty()
                            && !Arrays.equals(
                                    rollup.keyCodec.encode(group.get(0).key().key()),
                                    rollup.keyCodec.encode(reading.key().key()))) {
                        endGroup.run();
                    }
                    group.add(reading);
                }));
        endGroup.run();
    }

    void forEachRow(KeyRange<Windowed<K>> windows, Consumer<? super Row<K, R>> action) {
        client.forEach(
                windows,
                reading -> action.accept(new Row<>(
                        reading.key().key(),
                        reading.key().window(),
                        rollup.aggregator.present(reading.total().orElseThrow()))));
    }

    /** A key's bytes are the start of its windows' bytes, so the same bounds hold both. */
    KeyRange<Windowed<K>> windowsOf(KeyRange<K> keys) {
        return KeyRange.<Windowed<K>>encoded(keys.boundsIn(rollup.keyCodec))
                .where(windowed -> keys.admits(windowed.key()));
    }

    private Optional<R> scanned(K key, Cover cover) {
        var found = new ArrayList<R>(1);
        forEachAnswer(
                KeyRange.encoded(KeyBounds.startingWith(rollup.keyCodec.encode(key))),
                cover,
                (same, answer) -> found.add(answer));
        return found.stream().findFirst();
    }

    private Optional<R> present(List<Reading<Windowed<K>, S>> oldestFirst) {
        List<S> sums = oldestFirst.stream()
                .flatMap(reading -> reading.total().stream())
                .toList();
        return sums.isEmpty()
                ? Optional.empty()
                : Optional.of(rollup.aggregator.present(
                        Addition.of(rollup.store().schema(), oldestFirst.get(0).key(), sums)));
    }
}
