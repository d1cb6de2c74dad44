package dev.tallybird.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Semigroup;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codecs;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.store.OnlineReader;
import dev.tallybird.target.Ledger;
import dev.tallybird.testkit.OnlineStoreContract;
import dev.tallybird.time.BatchId;
import dev.tallybird.time.Batcher;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RocksDbStoreTest extends OnlineStoreContract {
    @TempDir
    Path directory;

    @Override
    protected RocksDbStore store(int shards) {
        return RocksDbStore.at(directory).withShards(shards);
    }

    @Test
    void badPlacesAreRefused() throws IOException {
        Path file = Files.createFile(directory.resolve("file"));
        assertThatThrownBy(() -> RocksDbStore.at(file).target(TEXTS).open()).hasMessageContaining("not a directory");
        assertThatThrownBy(() -> RocksDbStore.at("s3://bucket/x")).hasMessageContaining("local path");
        assertThatThrownBy(() -> store(0)).hasMessageContaining("1 to 1024");
    }

    @Test
    void aScanOutlivesTheWriterAndIgnoresLaterCommits() throws IOException {
        try (OnlineReader reader = RocksDbStore.at(directory).openReader(TEXTS)) {
            OnlineReader.Snapshot snapshot;
            try (Ledger ledger = store(1).target(TEXTS).open()) {
                add(ledger, 0, cells(TEXTS, wide(5000, "x")));
                snapshot = reader.scan(KeyBounds.ALL);
                for (int i = 0; i < 20; i++) {
                    add(ledger, 0, cells(TEXTS, wide(5000, "y")));
                }
            }
            try (snapshot) {
                assertThat(concatenate(snapshot.cells().get(0))).isEqualTo(wide(5000, "x"));
            }
        }
    }

    @Test
    void mergesAndTrimsLeaveNoDeadPages() throws Exception {
        try (SharedPrimary.Lease lease = SharedPrimary.open(directory, TEXTS, 1);
                Ledger ledger = store(1).target(TEXTS).open()) {
            CellShard shard = lease.primary().shards().get(0);
            for (int i = 0; i < 400; i++) {
                add(ledger, 0, cells(TEXTS, wide(i % 40 == 0 ? 20_000 : 3, "x")));
                assertThat(shard.runs()).hasSizeLessThanOrEqualTo(CellShard.MAX_RUNS);
            }
            await(() -> runsWithPages(lease)
                    .equals(shard.runs().stream().map(Run::id).collect(Collectors.toSet())));
            store(1).trim(TEXTS, new BatchId(1));
            await(() -> shard.runs().isEmpty());
            assertThat(runsWithPages(lease)).isEmpty();
        }
    }

    @Test
    void commitsGoOnDuringALongMergeAndClosingAbandonsIt() throws Exception {
        var slow = new AtomicBoolean(true);
        var slowSums = new AtomicInteger();
        Semigroup<String> semigroup = Semigroup.of("slow", Codecs.string(), (older, newer) -> {
            if (slow.get() && newer.length() > 1) {
                slowSums.incrementAndGet();
                sleep();
            }
            return newer;
        });
        var schema = StoreSchema.of("slow", Codecs.string(), semigroup, Batcher.hours(1));
        Map<Slot, String> large = wide(3000, "x".repeat(2000));
        try (Ledger ledger = store(1).target(schema).open()) {
            for (int i = 0; i < 8; i++) {
                add(ledger, 0, cells(schema, large));
            }
            await(() -> slowSums.get() > 0);
            for (int i = 0; i < 3 * CellShard.MAX_RUNS; i++) {
                add(ledger, 0, cells(schema, Map.of(new Slot("tiny", 0), "t")));
            }
        }
        assertThat(slowSums.get()).isLessThan(7 * 3000);
        slow.set(false);
        large.put(new Slot("tiny", 0), "t");
        try (SharedPrimary.Lease lease = SharedPrimary.open(directory, schema, 1);
                OnlineReader reader = store(1).openReader(schema)) {
            await(() -> MergePolicy.choose(lease.primary().shards().get(0).runs(), 0, Long.MAX_VALUE)
                    .isEmpty());
            assertThat(scan(reader).keySet()).isEqualTo(large.keySet());
        }
    }

    @Test
    void openingDeletesThePagesOfAKilledMerge() throws IOException {
        try (SharedPrimary.Lease lease = SharedPrimary.open(directory, TEXTS, 1);
                Batch batch = lease.primary().database().batch()) {
            RunWriter.write(1, cells(TEXTS, wide(5000, "x")), 0, batch::put);
            batch.putLong(Keys.unfinished(1), 1);
            batch.write();
            assertThat(runsWithPages(lease)).containsExactly(1L);
        }
        try (SharedPrimary.Lease lease = SharedPrimary.open(directory, TEXTS, 1)) {
            assertThat(runsWithPages(lease)).isEmpty();
        }
    }

    @Test
    void aCreationThatWasCutShortIsFinishedButLostDataIsNoticed() throws IOException {
        new Database(directory, Database.Mode.CREATE).close();
        Files.writeString(directory.resolve("descriptor.draft"), "half");
        try (Ledger ledger = store(1).target(TEXTS).open()) {
            add(ledger, 0, cells(TEXTS, wide(1, "x")));
        }
        Path descriptor = directory.resolve("descriptor");
        byte[] bytes = Files.readAllBytes(descriptor);
        bytes[15] = 2;
        Files.write(descriptor, bytes);
        assertThatThrownBy(() -> store(1).target(TEXTS).open()).hasMessageContaining("format version 2");
        Files.delete(descriptor);
        assertThatThrownBy(() -> store(1).target(TEXTS).open()).hasMessageContaining("no descriptor");
    }

    /** The descriptor and every RocksDB entry of a store in format 1. */
    @Test
    void readsFormatOne() throws IOException {
        HexFormat hex = HexFormat.of();
        List<String> lines = Files.readAllLines(Path.of("src/test/resources/format-1.hex"));
        Files.write(directory.resolve("descriptor"), hex.parseHex(lines.get(0)));
        try (var database = new Database(directory, Database.Mode.CREATE);
                Batch batch = database.batch()) {
            for (String line : lines.subList(1, lines.size())) {
                var value = new ByteWriter();
                value.writeBytes(hex.parseHex(line, line.indexOf(' ') + 1, line.length()));
                batch.put(hex.parseHex(line, 0, line.indexOf(' ')), value);
            }
            batch.write();
        }
        try (OnlineReader reader = RocksDbStore.at(directory).openReader(TEXTS);
                Ledger ledger = store(2).target(TEXTS).open();
                LogReader outbox = store(2).outbox(TEXTS).openReader();
                OnlineReader.Snapshot snapshot = reader.scan(KeyBounds.ALL)) {
            assertThat(snapshot.trimmedTo()).contains(new BatchId(2));
            assertThat(snapshot.committedAt()).isPresent();
            for (String key : List.of("a", "b", "c", "d")) {
                assertThat(find(reader, key)).isEqualTo(Map.of(new Slot(key, 2), key + "1" + key + "2"));
            }
            assertThat(ledger.token(1)).isNotZero();
            assertThat(ledger.checkpoint(1).applied()).isEqualTo(Map.of(PARTITION, new Position(2, "mark")));
            var limit = new LogReader.Limit(Long.MAX_VALUE, 100, false);
            byte[] payload = outbox.read("shard 1", new Position(1, "ab"), limit)
                    .orElseThrow()
                    .payload();
            assertThat(payload).asString().isEqualTo("queued");
        }
    }

    private static Map<Slot, String> wide(int keys, String text) {
        var deltas = new HashMap<Slot, String>();
        for (int key = 0; key < keys; key++) {
            deltas.put(new Slot("key " + key, 0), text);
        }
        return deltas;
    }

    private static Set<Long> runsWithPages(SharedPrimary.Lease lease) throws IOException {
        var runs = new HashSet<Long>();
        byte[] prefix = {Keys.pages(0)[0]};
        try (View view = lease.primary().database().view()) {
            for (byte[] key = view.seek(prefix, prefix); key != null; key = view.next(prefix)) {
                runs.add(ByteBuffer.wrap(key).getLong(1));
            }
        }
        return runs;
    }

    private static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(2);
        }
    }

    private static void sleep() {
        LockSupport.parkNanos(200_000);
    }
}
