package dev.tallybird.job;

import dev.tallybird.store.KeyRange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** How a store's keys are typed and its rows printed. The launcher separates and escapes the fields. */
public interface RowFormat<K, V> {
    /** How many fields make a key; at least one. */
    default int keyWidth() {
        return 1;
    }

    /**
     * Makes a key from {@link #keyWidth} fields.
     *
     * @throws UsageException if they are not a key
     */
    K parseKey(List<String> fields);

    /**
     * A range that holds every key whose first fields are {@code fields}, the last of them perhaps cut short. It may hold others too, so
     * this only saves reading.
     */
    default KeyRange<K> keysStartingWith(List<String> fields) {
        return KeyRange.all();
    }

    /** The key's fields, and then the value's. */
    List<String> fields(K key, V value);

    /** Rows of a text key and the value's {@code toString}. */
    static <V> RowFormat<String, V> textKeys() {
        return textKeys(value -> List.of(String.valueOf(value)));
    }

    /** Rows of a text key and the fields that {@code valueFields} gives. */
    static <V> RowFormat<String, V> textKeys(Function<? super V, List<String>> valueFields) {
        return new RowFormat<>() {
            @Override
            public String parseKey(List<String> fields) {
                return fields.get(0);
            }

            @Override
            public KeyRange<String> keysStartingWith(List<String> fields) {
                return KeyRange.startingWith(fields.get(0));
            }

            @Override
            public List<String> fields(String key, V value) {
                List<String> rest = valueFields.apply(value);
                var fields = new ArrayList<String>(1 + rest.size());
                fields.add(key);
                fields.addAll(rest);
                return fields;
            }
        };
    }
}
