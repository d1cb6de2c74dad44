package dev.tallybird.versioned;

import dev.tallybird.StoreSchema;
import dev.tallybird.cell.KeyRouting;
import dev.tallybird.cell.WrittenCell;
import dev.tallybird.target.BatchTarget;
import dev.tallybird.target.PartWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes parts as a run's tasks do. */
final class Parts {
    private Parts() {}

    /** Returns the parts' names. */
    static <K, V> List<String> write(
            BatchTarget target, StoreSchema<K, V> schema, String run, Map<K, V> deltas, int count) throws IOException {
        var sorted = new TreeMap<byte[], V>(Arrays::compareUnsigned);
        deltas.forEach((key, value) -> sorted.put(schema.keyCodec().encode(key), value));
        var names = new ArrayList<String>();
        var cell = new WrittenCell();
        for (int place = 0; place < count; place++) {
            names.add(String.valueOf(place));
            try (PartWriter part = target.openPart(run, String.valueOf(place))) {
                for (Map.Entry<byte[], V> delta : sorted.entrySet()) {
                    if (KeyRouting.placeOf(delta.getKey(), count) == place) {
                        cell.begin();
                        cell.key.writeBytes(delta.getKey());
                        schema.semigroup().codec().write(delta.getValue(), cell.value);
                        part.append(cell.finish(0));
                    }
                }
                part.finish();
            }
        }
        return names;
    }
}
