package dev.tallybird.internal.timeline;

import static java.util.Objects.requireNonNull;

import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import dev.tallybird.service.Lookup;
import dev.tallybird.service.Timeline;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Events;
import dev.tallybird.source.Input;
import dev.tallybird.source.Split;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** A timeline's updates in memory. More may be added between lookups, in any order of time. Owned by one thread. */
public final class HeldTimeline<T, K, W> implements Lookup<K, W> {
    private static final Set<String> CODECS_THAT_AGREE_WITH_EQUALS =
            Set.of(Codecs.string().id(), Codecs.longs().id(), Codecs.ints().id());

    private final Updates<T, K, W> updates;
    private final Codec<K> keyCodec;
    private final boolean keysAreTheirOwnIdentity;
    private final Snapshot.@Nullable Reader<K, W> snapshot;
    private final Map<Object, W> table = new HashMap<>();
    private final Map<Object, History> histories = new HashMap<>();

    public HeldTimeline(Timeline<T, K, W> timeline, Optional<Snapshot<K, W>> snapshot) throws IOException {
        this.updates = new Updates<>(timeline);
        this.keyCodec = timeline.keyCodec();
        this.keysAreTheirOwnIdentity = CODECS_THAT_AGREE_WITH_EQUALS.contains(keyCodec.id());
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
            return Optional.ofNullable(table.get(identityOf(key)));
        }
        History history = histories.get(identityOf(key));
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
            table.compute(identityOf(key), (identity, held) -> updates.apply(key, held, value));
        } else {
            histories
                    .computeIfAbsent(identityOf(key), identity -> new History())
                    .add(new Update<>(time, value));
        }
    }

    private boolean isTable() {
        return updates.timeline().rule() instanceof Timeline.Unique;
    }

    private Object identityOf(K key) {
        return keysAreTheirOwnIdentity ? requireNonNull(key) : ByteBuffer.wrap(keyCodec.encode(key));
    }

    private @Nullable W baseOf(K key) throws IOException {
        return snapshot == null ? null : snapshot.totalOf(keyCodec.encode(key));
    }

    private record Update<W>(long time, @Nullable W value) {}

    private final class History {
        private final List<Update<W>> given = new ArrayList<>(2);
        /** What the key holds after each of the first updates. */
        private final List<@Nullable W> held = new ArrayList<>(2);

        private boolean inOrder = true;

        void add(Update<W> update) {
            inOrder &= given.isEmpty() || given.get(given.size() - 1).time() <= update.time();
            given.add(update);
        }

        Optional<W> before(K key, long time) throws IOException {
            if (!inOrder) {
                given.sort(Comparator.comparingLong(Update::time));
                held.clear();
                inOrder = true;
            }
            int seen = countBefore(time);
            if (seen == 0) {
                return Optional.ofNullable(baseOf(key));
            }
            for (int next = held.size(); next < seen; next++) {
                held.add(updates.apply(
                        key,
                        next == 0 ? baseOf(key) : held.get(next - 1),
                        given.get(next).value()));
            }
            return updates.answer(held.get(seen - 1), given.get(seen - 1).time(), time);
        }

        private int countBefore(long time) {
            int seen = 0;
            for (int firstUnseen = given.size(); seen < firstUnseen; ) {
                int middle = (seen + firstUnseen) >>> 1;
                if (given.get(middle).time() < time) {
                    seen = middle + 1;
                } else {
                    firstUnseen = middle;
                }
            }
            return seen;
        }
    }
}
