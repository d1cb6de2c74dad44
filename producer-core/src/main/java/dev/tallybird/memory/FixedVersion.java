package dev.tallybird.memory;

import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.store.OfflineReader;
import dev.tallybird.store.OfflineStore;
import dev.tallybird.target.BatchTarget;
import dev.tallybird.time.DateRange;
import java.io.Serializable;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;

/** A memory run's totals as an offline store with one version, so that the ordinary clients can read them. */
final class FixedVersion implements OfflineStore, OfflineReader, OfflineReader.Version {
    private final NavigableMap<byte[], byte[]> totals =
            new TreeMap<>((Comparator<byte[]> & Serializable) Arrays::compareUnsigned);
    private final DateRange covered;
    private final Instant publishedAt = Instant.now();

    FixedVersion(DateRange covered) {
        this.covered = covered;
    }

    void put(byte[] key, byte[] total) {
        totals.put(key, total);
    }

    @Override
    public String describe() {
        return "the result of a run in memory";
    }

    @Override
    public BatchTarget target(StoreSchema<?, ?> schema) {
        throw new TallybirdException(describe() + " cannot be written");
    }

    @Override
    public OfflineReader openReader(StoreSchema<?, ?> schema) {
        return this;
    }

    @Override
    public Optional<Version> newest() {
        return Optional.of(this);
    }

    @Override
    public OptionalLong leastRetainedEnd() {
        return OptionalLong.of(covered.end());
    }

    @Override
    public long number() {
        return 1;
    }

    @Override
    public DateRange covered() {
        return covered;
    }

    @Override
    public Instant publishedAt() {
        return publishedAt;
    }

    @Override
    public CellCursor find(byte[] key) {
        return scan(KeyBounds.startingWith(key));
    }

    @Override
    public CellCursor scan(KeyBounds bounds) {
        Iterator<Map.Entry<byte[], byte[]>> rest =
                totals.tailMap(bounds.from()).entrySet().iterator();
        return bounds.restrict(new CellCursor() {
            @Override
            public boolean advance() {
                if (!rest.hasNext()) {
                    return false;
                }
                Map.Entry<byte[], byte[]> total = rest.next();
                setKey(total.getKey(), 0, total.getKey().length);
                setValue(total.getValue(), 0, total.getValue().length);
                return true;
            }
        });
    }

    @Override
    public void close() {}
}
