package dev.tallybird.services;

import dev.tallybird.service.Lookup;
import dev.tallybird.service.Service;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;

/** Joins against the sums that another job keeps in a store. */
public final class StoreService {
    private StoreService() {}

    /**
     * Answers with a key's total at the moment of asking, whatever the event's time, so the batch platform refuses it.
     * Keys match by their encoded bytes.
     */
    public static <K, W> Service<K, W> of(Store<K, W> store) {
        return new Totals<>(store);
    }

    private record Totals<K, W>(Store<K, W> totals) implements Service<K, W> {
        @Override
        public String describe() {
            return "store '" + totals.schema().name() + "'";
        }

        @Override
        public Optional<Store<K, W>> store() {
            return Optional.of(totals);
        }

        @Override
        public Optional<View<K, W>> present() {
            return Optional.of(this::open);
        }

        private Lookup<K, W> open() throws IOException {
            try {
                return new ClientLookup<>(totals.openClient());
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        }
    }

    private record ClientLookup<K, W>(StoreClient<K, W> client) implements Lookup<K, W> {
        @Override
        public Optional<W> find(K key, long time) throws IOException {
            try {
                return client.get(key);
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        }

        @Override
        public void close() throws IOException {
            try {
                client.close();
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        }
    }
}
