package dev.tallybird.services;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A multi-get made of single gets. */
record OneByOne<K, W>(SingleGetClient<K, W> client) implements MultiGetClient<K, W> {
    @Override
    public Map<K, W> getAll(List<K> keys) throws IOException {
        var found = new HashMap<K, W>(2);
        for (K key : keys) {
            client.get(key).ifPresent(value -> found.put(key, value));
        }
        return found;
    }

    @Override
    public void close() throws IOException {
        client.close();
    }
}
