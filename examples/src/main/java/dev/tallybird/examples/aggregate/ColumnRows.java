package dev.tallybird.examples.aggregate;

import dev.tallybird.cell.KeyBounds;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import dev.tallybird.job.RowFormat;
import dev.tallybird.store.KeyRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Rows whose keys are some columns' cells. */
record ColumnRows<V>(int keyWidth, Function<V, List<String>> valueFields) implements RowFormat<List<String>, V> {
    static final Codec<List<String>> KEYS = Codecs.list(Codecs.string());

    @Override
    public List<String> parseKey(List<String> fields) {
        return fields;
    }

    @Override
    public KeyRange<List<String>> keysStartingWith(List<String> fields) {
        // The last field may go on, so its closing bytes are left out.
        String last = fields.get(fields.size() - 1);
        int closing = Codecs.string().encode(last).length - Codecs.string().prefix(last).length;
        byte[] whole = KEYS.prefix(fields);
        return KeyRange.encoded(KeyBounds.startingWith(Arrays.copyOf(whole, whole.length - closing)));
    }

    @Override
    public List<String> fields(List<String> key, V value) {
        var fields = new ArrayList<String>(key.size() + 2);
        fields.addAll(key);
        fields.addAll(valueFields.apply(value));
        return fields;
    }
}
