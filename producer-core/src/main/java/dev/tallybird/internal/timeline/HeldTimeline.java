package dev.tallybird.internal.timeline;

import dev.tallybird.codec.Codec;
import dev.tallybird.service.Lookup;
import dev.tallybird.service.Timeline;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Events;
import dev.tallybird.source.Input;
import dev.tallybird.source.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** A timeline's updates in memory. More may be added between lookups, in any order of time. Owned by one thread. */
public final class HeldTimeline<T, K, W> implements Lookup<K, W> {
    private final Updates<T, K, W> updates;
    private final Codec<K> keyCodec;
    private final Snapshot.@Nullable Reader<K, W> snapshot;
    private final KeyMap<K, W> table;
    private final KeyMap<K, History> histories;

    public HeldTimeline(Timeline<T, K, W> timeline, Optional<Snapshot<K, W>> snapshot) throws IOException {
        this.updates = new Updates<>(timeline);
        this.keyCodec = timeline.keyCodec();
        this.table = KeyMap.of(keyCodec);
        this.histories = KeyMap.of(keyCodec);
        this.snapshot = snapshot.isEmpty() ? null : snapshot.get().open();
    }

    /** Adds the events of one input whose times are wanted. */
    public void addInput(Input input, LongPredicate wanted) throws IOException {
        Archive<T> archive = updates.timeline().source().archive().orElseThrow();
        for (Split split : archive.split(input, Math.max(1, input.size()))) {
            try (Events<T> events = archive.open(split)) {
                add(events, wanted);
            }
        }
    }

    public void add(Events<T> events, LongPredicate wanted) throws IOException {
        updates.read(events, wanted, this::add);
    }

    @Override
    public Optional<W> find(K key, long time) throws IOException {
        if (isTable()) {
            return Optional.ofNullable(table.get(key));
        }
        History history = histories.get(key);
        return history == null ? Optional.ofNullable(baseOf(key)) : history.before(key, time);
    }

    @Override
    public void close() throws IOException {
        if (snapshot != null) {
            snapshot.close();
        }
    }

    private void add(K key, long time, @Nullable W value) {
        if (isTable()) {
            W held = updates.apply(key, table.get(key), value);
            if (held != null) {
                table.put(key, held);
            }
            return;
        }
        History history = histories.get(key);
        if (history == null) {
            history = new History();
            histories.put(key, history);
        }
        history.add(time, value);
    }

    private boolean isTable() {
        return updates.timeline().rule() instanceof Timeline.Unique;
    }

    private @Nullable W baseOf(K key) throws IOException {
        return snapshot == null ? null : snapshot.totalOf(keyCodec.encode(key));
    }

    /** One key's updates, in arrays, since each object on the way to an answer is a cache miss. */
    private final class History {
        private long[] times = new long[2];
        private @Nullable Object[] given = new Object[2];
        private int size;
        private boolean inOrder = true;

        /** Where updates add up, what the key holds after each of the first ones. */
        private @Nullable List<@Nullable W> totals;

        void add(long time, @Nullable W value) {
            if (size == times.length) {
                times = Arrays.copyOf(times, 2 * size);
                given = Arrays.copyOf(given, 2 * size);
            }
            inOrder &= size == 0 || times[size - 1] <= time;
            times[size] = time;
            given[size++] = value;
        }

        Optional<W> before(K key, long time) throws IOException {
            if (!inOrder) {
                sort();
            }
            int seen = countBefore(time);
            if (seen == 0) {
                return Optional.ofNullable(baseOf(key));
            }
            W held = updates.timeline().rule() instanceof Timeline.Latest ? given(seen - 1) : total(key, seen);
            return updates.answer(held, times[seen - 1], time);
        }

        private @Nullable W total(K key, int seen) throws IOException {
            if (totals == null) {
                totals = new ArrayList<>(seen);
            }
            for (int next = totals.size(); next < seen; next++) {
                totals.add(updates.apply(key, next == 0 ? baseOf(key) : totals.get(next - 1), given(next)));
            }
            return totals.get(seen - 1);
        }

        @SuppressWarnings("unchecked") // Only add stores into given.
        private @Nullable W given(int index) {
            return (W) given[index];
        }

        private void sort() {
            long[] oldTimes = times.clone();
            @Nullable Object[] oldGiven = given.clone();
            var order = new Integer[size];
            Arrays.setAll(order, index -> index);
            Arrays.sort(order, Comparator.comparingLong(index -> oldTimes[index]));
            for (int i = 0; i < size; i++) {
                times[i] = oldTimes[order[i]];
                given[i] = oldGiven[order[i]];
            }
            totals = null;
            inOrder = true;
        }

        private int countBefore(long time) {
            int seen = 0;
            for (int firstUnseen = size; seen < firstUnseen; ) {
                int middle = (seen + firstUnseen) >>> 1;
                if (times[middle] < time) {
                    seen = middle + 1;
                } else {
                    firstUnseen = middle;
                }
            }
            return seen;
        }
    }
}
