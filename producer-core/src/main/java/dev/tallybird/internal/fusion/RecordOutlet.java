package dev.tallybird.internal.fusion;

import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.WrittenCell;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.Codec;
import dev.tallybird.internal.carry.Freight;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.producer.Operation;
import java.util.List;
import java.util.function.Consumer;

/**
 * Encodes each record for a place where records meet by key, and hands it over at once. The cell's tag is the time. Its value is the
 * index of the step among the ports, and then a sum's delta in its codec or a join's value as freight.
 */
public final class RecordOutlet extends Outlet {
    private final Codec<?> keyCodec;
    private final List<Step> ports;
    private final Freight freight;
    private final Consumer<CellCursor> drain;
    private final WrittenCell cell = new WrittenCell();

    /**
     * Makes an outlet that holds nothing back.
     *
     * @param drain takes a cursor that stands on the record's cell
     */
    public RecordOutlet(Codec<?> keyCodec, List<Step> ports, Freight freight, Consumer<CellCursor> drain) {
        this.keyCodec = keyCodec;
        this.ports = ports;
        this.freight = freight;
        this.drain = drain;
    }

    /** An outlet for whole values, whose cells have no key and no port. */
    public static Outlet unkeyed(Freight freight, Consumer<CellCursor> drain) {
        var cell = new WrittenCell();
        return new Outlet() {
            @Override
            Push<?> inlet(Step step) {
                return blamed(step.label(), (value, time) -> {
                    cell.begin();
                    freight.write(value, cell.value);
                    drain.accept(cell.finish(time));
                });
            }
        };
    }

    /** Shows records that are all deltas as plain cells. */
    public static CellCursor withoutPorts(CellCursor records) {
        var reader = new ByteReader();
        return new CellCursor() {
            @Override
            public boolean advance() {
                if (!records.advance()) {
                    return false;
                }
                setCell(records);
                records.value(reader).readLong();
                int length = reader.remaining();
                setValue(records.valueArray(), reader.skip(length), length);
                return true;
            }
        };
    }

    @Override
    Push<?> inlet(Step step) {
        int port = ports.indexOf(step);
        if (step.operation() instanceof Operation.Sum<?, ?, ?> sum) {
            return deltas(step.label(), port, sum);
        }
        return pairs(step.label(), port, keyCodec);
    }

    private <T, K, V> Push<T> deltas(String label, int port, Operation.Sum<T, K, V> sum) {
        StoreSchema<K, V> schema = sum.store().schema();
        Codec<V> valueCodec = schema.semigroup().codec();
        return blamed(label, (value, time) -> {
            for (Pair<K, V> pair : sum.pairsOf(value)) {
                begin(schema.keyCodec(), pair.key(), port);
                valueCodec.write(pair.value(), cell.value);
                drain.accept(cell.finish(time));
            }
        });
    }

    private <K> Push<Pair<K, Object>> pairs(String label, int port, Codec<K> keys) {
        return blamed(label, (pair, time) -> {
            begin(keys, pair.key(), port);
            freight.write(pair.value(), cell.value);
            drain.accept(cell.finish(time));
        });
    }

    private <K> void begin(Codec<K> keys, K key, int port) {
        cell.begin();
        keys.write(key, cell.key);
        StoreSchema.requireKeyFits(cell.key.size());
        cell.value.writeLong(port);
    }
}
