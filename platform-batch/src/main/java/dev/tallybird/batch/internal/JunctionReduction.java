package dev.tallybird.batch.internal;

import dev.tallybird.StoreSchema;
import dev.tallybird.SumException;
import dev.tallybird.algebra.Accumulator;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.WrittenCell;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.internal.fusion.JunctionScan;
import dev.tallybird.internal.fusion.RunningTotal;
import dev.tallybird.internal.timeline.Snapshot;
import java.io.IOException;

/** Works through a junction key by key, from the store's last version, and writes the deltas for its next. */
final class JunctionReduction<K, V> {
    private final Task task;
    private final Shuffle.Meet meet;
    private final StoreSchema<K, V> schema;
    private final PartOutput part;
    private final Accumulator<V> accumulator;
    private final CurrentKey<K> current;
    private final WrittenCell cell = new WrittenCell();
    private final ByteReader reader = new ByteReader();
    private boolean hasSum;
    private long sum;

    JunctionReduction(Task task, Shuffle.Meet meet, StoreSchema<K, V> schema, PartOutput part) {
        this.task = task;
        this.meet = meet;
        this.schema = schema;
        this.part = part;
        this.accumulator = schema.semigroup().newAccumulator();
        this.current = new CurrentKey<>(schema.keyCodec());
    }

    @SuppressWarnings("unchecked") // The base is a version of this store.
    void run(CellCursor cells) throws IOException {
        var outlets = new StageOutlets(task, meet.stage());
        var provenance = new Provenance(task);
        try (Snapshot.Reader<K, V> base = meet.base() == null ? null : ((Snapshot<K, V>) meet.base()).open();
                var scan = new JunctionScan<>(
                        meet.junction(),
                        schema,
                        meet.stage().steps(),
                        outlets.byStep,
                        task.tables,
                        false,
                        task.freight(),
                        this::keep)) {
            for (boolean more = cells.advance(); more; ) {
                K key = current.moveTo(cells);
                var total = new RunningTotal<>(schema, key, base == null ? null : base.totalOf(current.copy()));
                do {
                    if (meet.listsRecords()) {
                        outlets.takeFrom(provenance.input());
                        scan.takeRecord(total, cells.tag(), cells.value(reader), provenance);
                    } else {
                        task.lineage.startAt(Lineage.NO_SCAN, 0);
                        outlets.takeFrom(JobSpec.ANY_INPUT);
                        scan.takeDelta(
                                total,
                                cells.tag(),
                                cells.value(reader),
                                () -> "the change to key " + key + " of store '" + schema.name() + "'");
                    }
                    more = cells.advance();
                } while (more && current.isKeyOf(cells));
                writeSum();
            }
            scan.finish();
        }
        outlets.flush();
    }

    private boolean keep(K key, long time, V delta) {
        if (meet.published().contains(time)) {
            try {
                sum = hasSum ? accumulator.add(sum, delta) : accumulator.start(delta);
            } catch (RuntimeException e) {
                throw new SumException(schema, current.copy(), e);
            }
            hasSum = true;
        }
        return time >= meet.published().start();
    }

    private void writeSum() {
        if (hasSum) {
            cell.begin();
            cell.key.writeBytes(current.copy());
            accumulator.write(sum, cell.value);
            part.append(cell.finish(0));
            accumulator.clear();
            hasSum = false;
        }
    }
}
