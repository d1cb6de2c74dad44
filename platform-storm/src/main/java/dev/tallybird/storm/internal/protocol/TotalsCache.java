package dev.tallybird.storm.internal.protocol;

import static java.util.Objects.requireNonNull;

import dev.tallybird.StoreSchema;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.internal.fusion.RunningTotal;
import dev.tallybird.internal.table.TableLimits;
import dev.tallybird.store.Reading;
import dev.tallybird.store.StoreClient;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The running totals of one shard's keys: what both layers hold, plus the deltas that are not yet committed. A total is dropped only
 * when there are no such deltas, so one that is missing can always be read from the store.
 */
final class TotalsCache<K, V> {
    private static final int BYTES_PER_TOTAL = 320;
    private static final int HEAP_BYTES_PER_ENCODED_BYTE = 4;

    private final StoreSchema<K, V> schema;
    private final StoreClient<K, V> client;
    private final TableLimits limits;
    private final boolean joined;
    private final Map<ByteBuffer, Held<K, V>> totals = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;
    private long bytesAtCommit;
    private int keysAtCommit;
    private long latestTime;

    /** With {@code joined}, joins read these totals. */
    TotalsCache(StoreSchema<K, V> schema, StoreClient<K, V> client, TableLimits limits, boolean joined) {
        this.schema = schema;
        this.client = client;
        this.limits = limits;
        this.joined = joined;
    }

    /** Fetches, in one round trip, the totals that some blocks need and that are not here. */
    void load(List<byte[]> blocks) {
        var missing = new LinkedHashMap<ByteBuffer, K>();
        for (byte[] block : blocks) {
            for (var cells = new BlockCursor(block); cells.advance(); ) {
                ByteBuffer key = keyOf(cells);
                if (!totals.containsKey(key) && !missing.containsKey(key)) {
                    byte[] copy = cells.copyKey();
                    missing.put(ByteBuffer.wrap(copy), schema.keyCodec().decode(copy));
                }
            }
        }
        if (missing.isEmpty()) {
            return;
        }
        Iterator<Reading<K, V>> readings =
                client.readAll(List.copyOf(missing.values())).iterator();
        for (ByteBuffer key : missing.keySet()) {
            Reading<K, V> reading = readings.next();
            var held = new Held<>(schema, reading);
            totals.put(key, held);
            int valueBytes = reading.total()
                    .map(total -> schema.semigroup().codec().encode(total).length)
                    .orElse(0);
            weigh(held, BYTES_PER_TOTAL + (long) HEAP_BYTES_PER_ENCODED_BYTE * (key.remaining() + valueBytes));
        }
    }

    /** The total for a cell of the blocks last loaded. It is taken to grow by the cell's value. */
    Held<K, V> totalFor(CellCursor cell) {
        Held<K, V> held = requireNonNull(totals.get(keyOf(cell)));
        weigh(held, cell.valueLength());
        held.time = cell.tag();
        latestTime = cell.tag();
        return held;
    }

    /** Whether so much has come since the last commit that it is time for another. */
    boolean isFull() {
        return totals.size() - keysAtCommit >= limits.keys() || bytes - bytesAtCommit >= limits.bytes();
    }

    /** Drops the totals used longest ago, down to the limits. */
    void committed() {
        for (Iterator<Held<K, V>> eldestFirst = totals.values().iterator(); eldestFirst.hasNext(); ) {
            Held<K, V> eldest = eldestFirst.next();
            // The store cannot say which deltas are of the current instant, and a join must not see those.
            boolean needed = joined && eldest.time == latestTime;
            if (bytes <= limits.bytes() && (needed || totals.size() <= limits.keys())) {
                break;
            }
            bytes -= eldest.bytes;
            eldestFirst.remove();
        }
        bytesAtCommit = bytes;
        keysAtCommit = totals.size();
    }

    void clear() {
        totals.clear();
        bytes = 0;
        committed();
    }

    private void weigh(Held<K, V> held, long more) {
        held.bytes += more;
        bytes += more;
    }

    private static ByteBuffer keyOf(CellCursor cell) {
        return ByteBuffer.wrap(cell.keyArray(), cell.keyOffset(), cell.keyLength());
    }

    /** One key's total. */
    static final class Held<K, V> {
        final K key;
        final RunningTotal<K, V> total;
        /** The batches before this came from the offline layer. */
        final long firstOnlineBatch;

        private long bytes;
        private long time;

        private Held(StoreSchema<K, V> schema, Reading<K, V> reading) {
            this.key = reading.key();
            this.total = new RunningTotal<>(schema, key, reading.total().orElse(null));
            this.firstOnlineBatch = reading.coverage()
                    .offline()
                    .map(version -> schema.batcher()
                            .firstBatchFrom(version.covered().end())
                            .number())
                    .orElse(Long.MIN_VALUE);
        }
    }
}
