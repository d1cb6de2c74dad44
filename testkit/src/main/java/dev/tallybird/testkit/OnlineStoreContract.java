package dev.tallybird.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.StoreSchema;
import dev.tallybird.SumException;
import dev.tallybird.TallybirdException;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.cell.KeyRouting;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codecs;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.store.OnlineReader;
import dev.tallybird.store.OnlineStore;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.target.Outbox;
import dev.tallybird.target.SourcePartition;
import dev.tallybird.time.BatchId;
import dev.tallybird.time.Batcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** What every {@link OnlineStore} must do. A store's tests extend this class. */
public abstract class OnlineStoreContract {
    /** Strings under concatenation, which shows any cell that is lost, doubled or out of order. */
    protected static final StoreSchema<String, String> TEXTS =
            StoreSchema.of("texts", Codecs.string(), Monoids.concatenation(), Batcher.hours(1));

    protected static final StoreSchema<String, Long> COUNTS =
            StoreSchema.of("counts", Codecs.string(), Monoids.longSum(), Batcher.hours(1));
    protected static final SourcePartition PARTITION = new SourcePartition("events", "first");
    private static final LogReader.Limit UNLIMITED = new LogReader.Limit(Long.MAX_VALUE, 1 << 20, false);

    /** Describes a store with so many shards. The place is the same throughout a test, and empty at its start. */
    protected abstract OnlineStore store(int shards);

    @Test
    public void aReaderStartsEmptyAndFollowsCommits() throws IOException {
        try (OnlineReader reader = store(1).openReader(TEXTS)) {
            assertThat(scan(reader)).isEmpty();
            assertThat(find(reader, "a")).isEmpty();
            try (OnlineReader.Snapshot snapshot = reader.scan(KeyBounds.ALL)) {
                assertThat(snapshot.committedAt()).isEmpty();
                assertThat(snapshot.trimmedTo()).isEmpty();
            }
            for (String expected : List.of("x", "xx", "xxx")) {
                try (Ledger ledger = store(1).target(TEXTS).open()) {
                    add(ledger, 0, cells(TEXTS, Map.of(new Slot("a", 1), "x")));
                    assertThat(find(reader, "a")).isEqualTo(Map.of(new Slot("a", 1), expected));
                }
                assertThat(scan(reader)).isEqualTo(Map.of(new Slot("a", 1), expected));
            }
            try (OnlineReader.Snapshot snapshot = reader.scan(KeyBounds.ALL)) {
                assertThat(snapshot.committedAt()).isPresent();
            }
        }
    }

    @Test
    public void randomCommitsTrimsAndReopeningsMatchAMap() throws IOException {
        var random = new SplittableRandom(7);
        OnlineTarget target = store(3).target(TEXTS);
        var expected = new TreeMap<Slot, String>();
        var positions = List.<Map<SourcePartition, Position>>of(new HashMap<>(), new HashMap<>(), new HashMap<>());
        try (OnlineReader reader = store(3).openReader(TEXTS)) {
            for (int round = 0; round < 5; round++) {
                try (Ledger ledger = target.open()) {
                    for (int step = 0; step < 150; step++) {
                        int shard = random.nextInt(3);
                        assertThat(ledger.checkpoint(shard).applied()).isEqualTo(positions.get(shard));
                        Map<Slot, String> deltas = randomDeltas(random, shard);
                        var advanced = Map.of(
                                new SourcePartition("events", "p" + random.nextInt(4)),
                                new Position(round * 150L + step, "mark " + step));
                        assertThat(ledger.commit(shard, ledger.token(shard), advanced, cells(TEXTS, deltas)))
                                .isPresent();
                        positions.get(shard).putAll(advanced);
                        deltas.forEach((slot, text) -> expected.merge(slot, text, String::concat));
                        long firstKept = round - 3L;
                        expected.keySet().removeIf(slot -> slot.batch() < firstKept);
                        String key = "key " + random.nextInt(step % 2 == 0 ? 10 : 2000);
                        assertThat(find(reader, key)).isEqualTo(expected.subMap(new Slot(key, -9), new Slot(key, 9)));
                    }
                    assertThat(scan(reader)).isEqualTo(expected);
                    store(3).trim(TEXTS, new BatchId(round - 2));
                }
            }
        }
    }

    @Test
    public void aBoundedScanFindsJustItsKeys() throws IOException {
        var random = new SplittableRandom(8);
        var expected = new TreeMap<Slot, String>();
        try (Ledger ledger = store(3).target(TEXTS).open();
                OnlineReader reader = store(3).openReader(TEXTS)) {
            for (int step = 0; step < 200; step++) {
                int shard = random.nextInt(3);
                Map<Slot, String> deltas = randomDeltas(random, shard);
                add(ledger, shard, cells(TEXTS, deltas));
                deltas.forEach((slot, text) -> expected.merge(slot, text, String::concat));
            }
            for (int step = 0; step < 300; step++) {
                String from = "key " + random.nextInt(step % 2 == 0 ? 100 : 2000);
                String to = "key " + random.nextInt(2000);
                byte[] encoded = Codecs.string().encode(from);
                var first = new Slot(from, Long.MIN_VALUE);
                assertThat(scan(reader, new KeyBounds(encoded, Codecs.string().encode(to))))
                        .isEqualTo(
                                expected.subMap(first, from.compareTo(to) < 0 ? new Slot(to, Long.MIN_VALUE) : first));
                assertThat(scan(reader, KeyBounds.startingWith(Codecs.string().prefix(from))))
                        .isEqualTo(expected.subMap(first, new Slot(from + "~", 0)));
                if (step % 50 == 0) {
                    assertThat(scan(reader, new KeyBounds(encoded, null))).isEqualTo(expected.tailMap(first));
                }
            }
            assertThat(scan(reader, KeyBounds.startingWith(Codecs.string().prefix("a"))))
                    .isEmpty();
            assertThat(scan(reader, KeyBounds.startingWith(Codecs.string().prefix("z"))))
                    .isEmpty();
        }
    }

    @Test
    public void aStaleTokenChangesNothing() throws IOException {
        var first = Map.of(PARTITION, new Position(5, "m"));
        try (Ledger winner = store(2).target(TEXTS).open();
                Ledger loser = store(2).target(TEXTS).open();
                OnlineReader reader = store(2).openReader(TEXTS)) {
            int shard = KeyRouting.placeOf(Codecs.string().encode("a"), 2);
            assertThat(loser.checkpoint(shard)).isEqualTo(new Ledger.Checkpoint(0, Map.of()));
            long token = winner.commit(shard, 0, first, cells(TEXTS, Map.of(new Slot("a", 1), "won")))
                    .orElseThrow();
            var second = Map.of(PARTITION, new Position(9, ""));
            assertThat(loser.commit(shard, 0, second, cells(TEXTS, Map.of(new Slot("a", 1), "lost"))))
                    .isEmpty();
            assertThat(loser.checkpoint(shard)).isEqualTo(new Ledger.Checkpoint(token, first));
            assertThat(loser.token(1 - shard)).isZero();
            assertThat(scan(reader)).isEqualTo(Map.of(new Slot("a", 1), "won"));
        }
    }

    @Test
    public void aTrimNeverMovesBackAndBindsLaterCommits() throws IOException {
        store(1).trim(TEXTS, new BatchId(5));
        store(1).trim(TEXTS, new BatchId(2));
        try (Ledger ledger = store(1).target(TEXTS).open();
                OnlineReader reader = store(1).openReader(TEXTS);
                OnlineReader.Snapshot snapshot =
                        reader.read(List.of(Codecs.string().encode("a")))) {
            add(ledger, 0, cells(TEXTS, Map.of(new Slot("a", 4), "late", new Slot("a", 5), "kept")));
            assertThat(scan(reader)).isEqualTo(Map.of(new Slot("a", 5), "kept"));
            assertThat(snapshot.trimmedTo()).contains(new BatchId(5));
        }
    }

    @Test
    public void anotherSchemaOrShardCountIsRefused() throws IOException {
        try (Ledger unused = store(2).target(TEXTS).open()) {
            assertOthersAreRefused();
        }
        assertOthersAreRefused();
        store(2).target(TEXTS).open().close();
    }

    @Test
    public void anOverflowFailsOnlyReadsOfItsKey() throws IOException {
        try (Ledger ledger = store(1).target(COUNTS).open();
                StoreClient<String, Long> client =
                        Store.online(COUNTS, store(1)).openClient()) {
            for (int i = 0; i < 300; i++) {
                add(ledger, 0, cells(COUNTS, Map.of(new Slot("huge", 0), Long.MAX_VALUE, new Slot("small", 0), 1L)));
            }
            assertThat(client.get("small")).contains(300L);
            assertThatThrownBy(() -> client.get("huge")).isInstanceOf(SumException.class);
        }
    }

    @Test
    public void anEntryIsQueuedWithItsCommitOrNotAtAll() throws IOException {
        var position = Map.of(PARTITION, new Position(3, ""));
        int shard = KeyRouting.placeOf(Codecs.string().encode("a"), 2);
        try (Ledger ledger = store(2).target(TEXTS).open();
                Outbox.Reader log = store(2).outbox(TEXTS).openReader();
                OnlineReader reader = store(2).openReader(TEXTS)) {
            assertThat(ledger.commit(
                            shard, 0, position, cells(TEXTS, Map.of(new Slot("a", 1), "won")), "won".getBytes(UTF_8)))
                    .isPresent();
            assertThat(ledger.commit(
                            shard, 0, Map.of(), cells(TEXTS, Map.of(new Slot("a", 1), "lost")), "lost".getBytes(UTF_8)))
                    .isEmpty();
            ledger.sync();

            assertThat(log.partitions(Map.of()))
                    .containsExactlyInAnyOrder(Outbox.partitionOf(0), Outbox.partitionOf(1), Outbox.INTAKE);
            Chunk chunk = log.read(Outbox.partitionOf(shard), Position.START, UNLIMITED)
                    .orElseThrow();
            assertThat(textOf(chunk)).isEqualTo("won");
            assertThat(ledger.checkpoint(shard).applied()).isEqualTo(position);
            assertThat(scan(reader)).isEqualTo(Map.of(new Slot("a", 1), "won"));
            assertThat(log.read(Outbox.partitionOf(1 - shard), Position.START, UNLIMITED))
                    .isEmpty();
            assertThat(log.read(Outbox.INTAKE, Position.START, UNLIMITED)).isEmpty();

            queue(ledger, shard, "");
            assertThat(log.read(Outbox.partitionOf(shard), chunk.to(), UNLIMITED))
                    .as("after an empty entry")
                    .isEmpty();
        }
    }

    @Test
    public void theIntakeHasPositionsOfItsOwn() throws IOException {
        var position = Map.of(PARTITION, new Position(3, ""));
        try (Ledger intake = store(2).outbox(TEXTS).intake().open()) {
            assertThat(intake.commit(0, 0, position, CellCursor.empty(), "a".getBytes(UTF_8)))
                    .isPresent();
            assertThat(intake.commit(0, 0, position, CellCursor.empty(), "stale".getBytes(UTF_8)))
                    .isEmpty();
        }
        try (Ledger intake = store(2).outbox(TEXTS).intake().open();
                Ledger ledger = store(2).target(TEXTS).open();
                Outbox.Reader log = store(2).outbox(TEXTS).openReader()) {
            assertThat(intake.checkpoint(0).applied()).isEqualTo(position);
            assertThat(ledger.checkpoint(0)).isEqualTo(new Ledger.Checkpoint(0, Map.of()));
            assertThat(textOf(log.read(Outbox.INTAKE, Position.START, UNLIMITED).orElseThrow()))
                    .isEqualTo("a");
        }
    }

    @Test
    public void anOutboxKeepsEntriesUntilTheyAreReleased() throws IOException {
        String partition = Outbox.partitionOf(1);
        try (Ledger ledger = store(2).target(TEXTS).open()) {
            queue(ledger, 0, "other");
            for (String text : List.of("a", "b", "c")) {
                queue(ledger, 1, text);
            }
        }
        Chunk first;
        try (Outbox.Reader log = store(2).outbox(TEXTS).openReader()) {
            first = log.read(partition, Position.START, new LogReader.Limit(Long.MAX_VALUE, 1, false))
                    .orElseThrow();
            assertThat(textOf(first)).isEqualTo("a");
            assertThat(first.atHead()).isFalse();
            var upToFirst = new LogReader.Limit(first.to().offset(), 1 << 20, false);
            assertThat(textOf(log.read(partition, Position.START, upToFirst).orElseThrow()))
                    .isEqualTo("a");
            log.release(partition, first.to());
        }
        try (Outbox.Reader log = store(2).outbox(TEXTS).openReader()) {
            assertThat(log.first(partition)).isEqualTo(first.to());
            Chunk rest = log.read(partition, first.to(), UNLIMITED).orElseThrow();
            assertThat(textOf(rest)).isEqualTo("bc");
            assertThat(rest.atHead()).isTrue();
            assertThat(log.read(partition, rest.to(), UNLIMITED)).isEmpty();
            assertThatThrownBy(() -> log.read(partition, Position.START, UNLIMITED))
                    .isInstanceOf(TallybirdException.class);
            assertThat(log.first(Outbox.partitionOf(0))).isEqualTo(Position.START);
            assertThatThrownBy(
                            () -> log.read(Outbox.partitionOf(0), first.to(), UNLIMITED), "a position in another queue")
                    .isInstanceOf(TallybirdException.class);
        }
    }

    /** Appends an entry to a shard's outbox, with the shard's current token. */
    protected static void queue(Ledger ledger, int shard, String entry) throws IOException {
        assertThat(ledger.commit(shard, ledger.token(shard), Map.of(), CellCursor.empty(), entry.getBytes(UTF_8)))
                .isPresent();
    }

    /** Commits cells with the shard's current token. */
    protected static void add(Ledger ledger, int shard, CellCursor cells) throws IOException {
        assertThat(ledger.commit(shard, ledger.token(shard), Map.of(), cells)).isPresent();
    }

    /** Encodes deltas as cells in order. */
    protected static <V> CellCursor cells(StoreSchema<String, V> schema, Map<Slot, V> deltas) {
        var block = new ByteWriter();
        new TreeMap<>(deltas).forEach((slot, delta) -> {
            byte[] key = schema.keyCodec().encode(slot.key());
            byte[] value = schema.semigroup().codec().encode(delta);
            block.writeLong(key.length);
            block.writeBytes(key);
            block.writeLong(slot.batch());
            block.writeLong(value.length);
            block.writeBytes(value);
        });
        return new BlockCursor(block.toByteArray());
    }

    /** All that a store of {@link #TEXTS} holds. */
    protected static Map<Slot, String> scan(OnlineReader reader) throws IOException {
        return scan(reader, KeyBounds.ALL);
    }

    private static Map<Slot, String> scan(OnlineReader reader, KeyBounds bounds) throws IOException {
        try (OnlineReader.Snapshot snapshot = reader.scan(bounds)) {
            return concatenate(snapshot.cells().get(0));
        }
    }

    /** All that a store of {@link #TEXTS} holds of one key. */
    protected static Map<Slot, String> find(OnlineReader reader, String key) throws IOException {
        List<byte[]> keys =
                List.of(Codecs.string().encode("absent"), Codecs.string().encode(key));
        try (OnlineReader.Snapshot snapshot = reader.read(keys)) {
            assertThat(snapshot.cells().get(0).advance()).isFalse();
            return concatenate(snapshot.cells().get(1));
        }
    }

    /** Adds up cells of {@link #TEXTS}, and checks that they are in order. */
    protected static Map<Slot, String> concatenate(CellCursor cells) {
        var order = new ArrayList<Slot>();
        var texts = new TreeMap<Slot, String>();
        while (cells.advance()) {
            var slot = new Slot(Codecs.string().decode(cells.copyKey()), cells.tag());
            order.add(slot);
            texts.merge(slot, Codecs.string().read(cells.value(new ByteReader())), String::concat);
        }
        assertThat(order).isSorted();
        return texts;
    }

    private void assertOthersAreRefused() throws IOException {
        assertThatThrownBy(() -> store(2).target(COUNTS).open())
                .isInstanceOf(TallybirdException.class)
                .hasMessageContaining("another schema");
        assertThatThrownBy(() -> store(3).target(TEXTS).open())
                .isInstanceOf(TallybirdException.class)
                .hasMessageContaining("shards");
        assertThatThrownBy(() -> store(2).trim(COUNTS, new BatchId(1))).hasMessageContaining("another schema");
        try (OnlineReader reader = store(2).openReader(COUNTS)) {
            assertThatThrownBy(() -> reader.scan(KeyBounds.ALL)).hasMessageContaining("another schema");
            assertThatThrownBy(() -> find(reader, "a")).hasMessageContaining("another schema");
        }
    }

    private static Map<Slot, String> randomDeltas(SplittableRandom random, int shard) {
        var deltas = new HashMap<Slot, String>();
        for (int left = random.nextInt(random.nextInt(10) == 0 ? 4000 : 30); left > 0; left--) {
            String key = "key " + random.nextInt(random.nextBoolean() ? 10 : 2000);
            if (KeyRouting.placeOf(Codecs.string().encode(key), 3) == shard) {
                String text = random.nextInt(1000) + ",";
                deltas.put(new Slot(key, random.nextInt(-3, 4)), text.repeat(random.nextInt(500) == 0 ? 5000 : 1));
            }
        }
        return deltas;
    }

    private static String textOf(Chunk chunk) {
        return new String(chunk.payload(), UTF_8);
    }

    /** A key and a batch, ordered as cells are. */
    public record Slot(String key, long batch) implements Comparable<Slot> {
        private static final Comparator<Slot> ORDER =
                Comparator.comparing(Slot::key).thenComparingLong(Slot::batch);

        @Override
        public int compareTo(Slot other) {
            return ORDER.compare(this, other);
        }
    }
}
