package dev.tallybird.batch.internal;

import dev.tallybird.Joined;
import dev.tallybird.Pair;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.internal.carry.Freight;
import dev.tallybird.internal.timeline.Snapshot;
import dev.tallybird.internal.timeline.Updates;
import dev.tallybird.service.Timeline;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Joins against a shuffled table: goes through each key's updates and pairs in the order of their times. */
final class JoinReduction<T, K, W> {
    // A record's value starts with one of these. The first is the port that a RecordOutlet gives the join.
    private static final int PAIR = 0;
    private static final int UPDATE = 1;
    private static final int REMOVAL = 2;

    private final Task task;
    private final Updates<T, K, W> updates;
    private final @Nullable Snapshot<K, W> snapshot;
    private final ByteReader reader = new ByteReader();

    private @Nullable W newest;
    private long newestSince;
    private @Nullable W earlier;
    private long earlierSince;

    @SuppressWarnings("unchecked") // The snapshot was found for this timeline.
    JoinReduction(Task task, JobSpec.Table table, Timeline<T, K, W> timeline) {
        this.task = task;
        this.updates = new Updates<>(timeline);
        this.snapshot = (Snapshot<K, W>) table.snapshot();
    }

    static void writeUpdate(@Nullable Object value, Freight freight, ByteWriter out) {
        out.writeLong(value == null ? REMOVAL : UPDATE);
        if (value != null) {
            freight.write(value, out);
        }
    }

    void run(Stage stage, CellCursor records) throws IOException {
        var current = new CurrentKey<>(updates.timeline().keyCodec());
        try (var next = new Continuation(task, stage);
                Snapshot.Reader<K, W> base = snapshot == null ? null : snapshot.open()) {
            for (boolean more = records.advance(); more; ) {
                K key = current.moveTo(records);
                newest = base == null ? null : base.totalOf(current.copy());
                newestSince = Updates.ALWAYS;
                do {
                    take(key, records.tag(), records.value(reader), next);
                    more = records.advance();
                } while (more && current.isKeyOf(records));
            }
            next.finish();
        }
    }

    @SuppressWarnings("unchecked") // An update's freight is what the timeline gave.
    private void take(K key, long time, ByteReader record, Continuation next) {
        long kind = record.readLong();
        if (kind == PAIR) {
            boolean seesNewest = newestSince < time || newestSince == Updates.ALWAYS;
            Optional<W> match = seesNewest
                    ? updates.answer(newest, newestSince, time)
                    : updates.answer(earlier, earlierSince, time);
            next.push(Pair.of(key, new Joined<>(task.freight().read(record), match)), time);
            return;
        }
        if (time != newestSince) {
            earlier = newest;
            earlierSince = newestSince;
            newestSince = time;
        }
        newest = updates.apply(
                key, newest, kind == REMOVAL ? null : (W) task.freight().read(record));
    }
}
