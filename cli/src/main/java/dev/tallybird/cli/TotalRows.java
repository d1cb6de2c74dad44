package dev.tallybird.cli;

import dev.tallybird.job.RowFormat;
import dev.tallybird.store.KeyRange;
import dev.tallybird.store.StoreClient;
import java.util.List;
import java.util.function.Consumer;

/** A row for each key of a plain store. */
record TotalRows<K, V>(StoreClient<K, V> client, RowFormat<K, V> format) implements Rows {
    @Override
    public int keyWidth() {
        return format.keyWidth();
    }

    @Override
    public int labelWidth() {
        return keyWidth();
    }

    @Override
    public List<List<List<String>>> get(List<List<String>> keys) {
        return client.readAll(keys.stream().map(format::parseKey).toList()).stream()
                .map(reading -> reading.total().map(total -> format.fields(reading.key(), total)).stream()
                        .toList())
                .toList();
    }

    @Override
    public void forEach(List<String> prefix, Consumer<List<String>> action) {
        client.forEach(
                prefix.isEmpty() ? KeyRange.all() : format.keysStartingWith(prefix),
                reading -> action.accept(
                        format.fields(reading.key(), reading.total().orElseThrow())));
    }

    @Override
    public void close() {
        client.close();
    }
}
