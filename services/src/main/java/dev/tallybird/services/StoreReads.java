package dev.tallybird.services;

import dev.tallybird.store.Reading;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Reads the totals of a Tallybird store. */
final class StoreReads<K, W> implements MultiGetClient<K, W> {
    private final StoreClient<K, W> client;

    /** An embedded store must not free native memory under a read that has timed out and is still running. */
    private final ReadWriteLock inUse = new ReentrantReadWriteLock();

    private boolean closed;

    StoreReads(Store<K, W> store) {
        this.client = store.openClient();
    }

    @Override
    public Map<K, W> getAll(List<K> keys) throws IOException {
        inUse.readLock().lock();
        try {
            if (closed) {
                throw new IOException("the client is closed");
            }
            var totals = new HashMap<K, W>();
            for (Reading<K, W> reading : client.readAll(keys)) {
                reading.total().ifPresent(total -> totals.put(reading.key(), total));
            }
            return totals;
        } finally {
            inUse.readLock().unlock();
        }
    }

    @Override
    public void close() {
        inUse.writeLock().lock();
        try {
            closed = true;
            client.close();
        } finally {
            inUse.writeLock().unlock();
        }
    }
}
