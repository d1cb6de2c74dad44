package dev.tallybird.storm.internal.protocol;

import static java.util.Objects.requireNonNull;

import dev.tallybird.StoreSchema;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.internal.carry.Freight;
import dev.tallybird.internal.count.CounterSheet;
import dev.tallybird.internal.fusion.JunctionScan;
import dev.tallybird.internal.fusion.Outlet;
import dev.tallybird.internal.plan.Junction;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.internal.table.CellTable;
import dev.tallybird.internal.table.TableLimits;
import dev.tallybird.producer.Operation;
import dev.tallybird.store.OfflineReader;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the operators that follow a junction, inside its summer. The shards of one task take turns with it, a chunk at a time, and each
 * gathers its own deltas and outbox entry. Owned by one thread.
 */
final class JunctionStage<K, V> implements Closeable {
    private static final long NO_VERSION = Long.MIN_VALUE;
    /** The deltas, the parcels, the totals kept from earlier commits and those added since. */
    private static final int SHARES_OF_MEMORY = 4;

    private final StoreSchema<K, V> schema;
    private final Junction junction;
    private final List<Step> steps;
    private final List<Address> addresses;
    private final TaskServices services = new TaskServices();
    private final Outlets outlets;
    private final JunctionScan<K, V> scan;
    private final StoreClient<K, V> client;
    private final @Nullable OfflineReader versions;
    private final ByteReader reader = new ByteReader();
    private @Nullable Cache inTurn;

    JunctionStage(JobSpec spec, Destination destination, Store<K, V> store) throws IOException {
        this.schema = store.schema();
        this.junction = requireNonNull(destination.junction());
        JobSpec.Stage stage = destination.after();
        this.addresses = stage.feeds().stream()
                .map(feed -> spec.destinations().get(feed.destination()).address())
                .toList();
        this.outlets = new Outlets(
                spec,
                stage,
                true,
                feed -> cell -> cell.appendTo(requireNonNull(inTurn).blockOfFeed.get(feed)));
        this.steps = stage.steps();
        this.scan = link(steps, outlets.byStep, services);
        this.client = store.openClient();
        this.versions = store.offlineLayer().isEmpty()
                ? null
                : store.offlineLayer().get().openReader(schema);
    }

    ShardCache newCache(TableLimits limits) {
        return new Cache(new TableLimits(limits.keys(), limits.bytes() / SHARES_OF_MEMORY));
    }

    @Override
    public void close() throws IOException {
        try (versions;
                client) {
            scan.close();
        }
    }

    private JunctionScan<K, V> link(List<Step> stage, Map<Integer, Outlet> ends, TaskServices lookups)
            throws IOException {
        return new JunctionScan<>(
                junction,
                schema,
                stage,
                ends,
                lookups,
                true,
                Freight.selfContained(),
                (key, time, delta) -> requireNonNull(inTurn).keep(key, time, delta));
    }

    private long newestVersion() throws IOException {
        try (OfflineReader.Version newest =
                versions == null ? null : versions.newest().orElse(null)) {
            return newest == null ? NO_VERSION : newest.number();
        }
    }

    private final class Cache implements ShardCache {
        private final Parcels parcels = new Parcels();
        private final List<ByteWriter> blockOfFeed =
                addresses.stream().map(parcels::blockFor).toList();
        private final TableLimits limits;
        private final CellTable<K, V> deltas;
        private final TotalsCache<K, V> totals;
        private long version = NO_VERSION;
        private long firstOnlineBatch;
        private long uncommittedBytes;

        Cache(TableLimits limits) {
            this.limits = limits;
            this.deltas = new CellTable<>(schema, limits);
            boolean joined = junction.ports().stream().anyMatch(port -> port.operation() instanceof Operation.LeftJoin);
            this.totals = new TotalsCache<>(schema, client, limits, joined);
        }

        @Override
        public Map<String, Long> add(List<byte[]> blocks, List<String> skips) throws IOException {
            long bytes = blocks.stream().mapToLong(block -> block.length).sum();
            if (bytes == 0) {
                return Map.of();
            }

            if (uncommittedBytes == 0) {
                followVersion();
            }
            uncommittedBytes += bytes;
            totals.load(blocks);
            inTurn = this;
            if (skips.isEmpty()) {
                services.catchUp();
                return run(blocks, scan, () -> {});
            }
            var skipping = new Skipping(skips, steps, outlets.byStep);
            var ownServices = new TaskServices();
            try (JunctionScan<K, V> lenient = link(skipping.steps, skipping.outlets, ownServices)) {
                ownServices.catchUp();
                return run(blocks, lenient, skipping::conclude);
            }
        }

        private Map<String, Long> run(List<byte[]> blocks, JunctionScan<K, V> operators, Runnable conclusion) {
            var sheet = new CounterSheet();
            try (CounterSheet.Use unused = sheet.use()) {
                blocks.forEach(block -> take(block, operators));
                operators.finish();
                conclusion.run();
                outlets.flush();
            } catch (RuntimeException e) {
                operators.discard();
                throw e;
            }
            return sheet.take();
        }

        @Override
        public boolean readsValues() {
            return true;
        }

        @Override
        public boolean isFull() {
            // The blocks stay in memory until they are acknowledged.
            return deltas.isFull()
                    || totals.isFull()
                    || parcels.fill(limits.bytes())
                    || uncommittedBytes >= SHARES_OF_MEMORY * limits.bytes();
        }

        @Override
        public CellCursor cells() {
            return deltas.sortedCells();
        }

        @Override
        public byte[] entry() {
            return parcels.toEntry();
        }

        @Override
        public void committed() {
            deltas.clear();
            parcels.clear();
            uncommittedBytes = 0;
            totals.committed();
        }

        @Override
        public void clear() {
            totals.clear();
            committed();
        }

        private void followVersion() throws IOException {
            long newest = newestVersion();
            if (newest != version) {
                version = newest;
                totals.clear();
            }
        }

        private void take(byte[] block, JunctionScan<K, V> operators) {
            for (var cells = new BlockCursor(block); cells.advance(); ) {
                TotalsCache.Held<K, V> held = totals.totalFor(cells);
                firstOnlineBatch = held.firstOnlineBatch;
                Supplier<String> place = () -> "the key " + held.key + " of store '" + schema.name() + "'";
                if (junction.listsRecords()) {
                    operators.takeRecord(held.total, cells.tag(), cells.value(reader), place);
                } else {
                    operators.takeDelta(held.total, cells.tag(), cells.value(reader), place);
                }
            }
        }

        private boolean keep(K key, long time, V delta) {
            long batch = schema.batcher().numberOf(time);
            deltas.add(key, batch, delta);
            return batch >= firstOnlineBatch;
        }
    }
}
