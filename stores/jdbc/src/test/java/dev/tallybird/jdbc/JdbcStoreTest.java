package dev.tallybird.jdbc;

import static dev.tallybird.jdbc.SharedServer.SERVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.Codecs;
import dev.tallybird.service.Lookup;
import dev.tallybird.services.Services;
import dev.tallybird.source.Position;
import dev.tallybird.store.OnlineReader;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.SourcePartition;
import dev.tallybird.testkit.OnlineStoreContract;
import dev.tallybird.time.BatchId;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class JdbcStoreTest extends OnlineStoreContract {
    private final String name = SharedServer.newName();

    @Override
    protected JdbcStore store(int shards) {
        return SERVER.store().named(name).withShards(shards);
    }

    @Test
    void keysOfEveryLengthAreFoundAndScanInUnsignedOrder() throws IOException {
        var random = new SplittableRandom(1);
        var stem = new byte[StoreSchema.MAX_KEY_BYTES];
        random.nextBytes(stem);
        var keys = new TreeSet<byte[]>(Arrays::compareUnsigned);
        for (int length : new int[] {1, 1023, 1024, 1025, 1026, 3000, 20_000, StoreSchema.MAX_KEY_BYTES}) {
            for (int last : new int[] {0, 0x7F, 0x80, 0xFF, stem[length - 1]}) {
                byte[] key = Arrays.copyOf(stem, length);
                key[length - 1] = (byte) last;
                keys.add(key);
            }
        }
        var greatest = new byte[2000];
        Arrays.fill(greatest, (byte) 0xFF);
        keys.addAll(List.of(new byte[0], greatest));
        List<byte[]> sorted = List.copyOf(keys);
        try (Ledger ledger = store(1).target(TEXTS).open();
                OnlineReader reader = store(1).openReader(TEXTS)) {
            Texts.commit(ledger, Texts.cells(keys, 1, "c"));
            Texts.commit(ledger, Texts.cells(keys, -1, "a"));
            Texts.commit(ledger, Texts.cells(keys, -1, "b"));

            assertThat(listed(reader.read(sorted))).isEqualTo(expected(keys));
            assertThat(listed(reader.scan(KeyBounds.ALL))).isEqualTo(expected(keys));
            for (int from = 0; from < sorted.size() - 3; from += 4) {
                assertThat(listed(reader.scan(new KeyBounds(sorted.get(from), sorted.get(from + 3)))))
                        .isEqualTo(expected(sorted.subList(from, from + 3)));
            }
        }
    }

    @Test
    void namesAreData() throws IOException {
        String odd = "o'; drop table \"x\" -- ? $1 %s \\ é";
        JdbcStore one = store(1).named(name + odd);
        JdbcStore other = store(1).named(name + odd + " ");
        Texts.append(one, "one");
        Texts.append(other, "other");
        assertThat(List.of(Texts.total(one), Texts.total(other))).containsExactly("one", "other");

        var longName = new StringBuilder(odd);
        new SplittableRandom(2).ints(5000, 0, 2000).forEach(longName::appendCodePoint);
        var positions =
                Map.of(new SourcePartition("\0", longName.toString()), new Position(Long.MAX_VALUE, odd + "\0"));
        try (Ledger ledger = one.target(TEXTS).open()) {
            assertThat(ledger.commit(0, ledger.token(0), positions, CellCursor.empty()))
                    .isPresent();
            assertThat(ledger.checkpoint(0).applied()).isEqualTo(positions);
        }
    }

    @Test
    void aHotKeyKeepsOneSmallRowEvenAfterAnOverflow() throws Exception {
        try (Ledger ledger = store(1).target(COUNTS).open();
                OnlineReader reader = store(1).openReader(COUNTS)) {
            add(ledger, 0, cells(COUNTS, Map.of(new Slot("hot", 0), Long.MAX_VALUE)));
            for (int i = 0; i < 200; i++) {
                add(ledger, 0, cells(COUNTS, Map.of(new Slot("hot", 0), 1L)));
            }
            var values = new ArrayList<Long>();
            try (OnlineReader.Snapshot snapshot = reader.scan(KeyBounds.ALL)) {
                for (CellCursor cells = snapshot.cells().get(0); cells.advance(); ) {
                    values.add(COUNTS.semigroup().codec().read(cells.value(new ByteReader())));
                }
            }
            assertThat(values).containsExactly(Long.MAX_VALUE, 200L);
        }
        assertThat(rows()).isEqualTo(1);
    }

    @Test
    void aTrimDeletesRowsInSeveralStepsAndNoneComesBack() throws Exception {
        JdbcStore neighbour = store(1).named(SharedServer.newName());
        Texts.append(neighbour, "kept");
        try (Ledger ledger = store(1).target(TEXTS).open()) {
            for (int batch = 0; batch < 3; batch++) {
                Texts.commit(ledger, Texts.cells(Texts.keys(7_000), batch, "x"));
            }
            store(1).trim(TEXTS, new BatchId(2));
            Texts.commit(ledger, Texts.cells(Texts.keys(10), 1, "late"));
        }
        assertThat(rows()).isEqualTo(7_000);
        assertThat(Texts.total(neighbour)).isEqualTo("kept");
    }

    @Test
    void aLongScanSeesOneMomentWhileItsCallerReadsAndWrites() throws IOException {
        List<byte[]> keys = Texts.keys(3_000);
        byte[] last = keys.get(keys.size() - 1);
        String large = "large".repeat(10_000);
        try (Ledger ledger = store(1).target(TEXTS).open();
                OnlineReader reader = store(1).openReader(TEXTS)) {
            Texts.commit(ledger, Texts.cells(keys, 0, "a"));
            Texts.commit(ledger, Texts.cells(List.of(last), 0, large));
            var snapshots = new ArrayList<OnlineReader.Snapshot>();
            for (int i = 0; i <= Pool.SIZE; i++) {
                snapshots.add(reader.scan(KeyBounds.ALL));
            }
            Texts.commit(ledger, Texts.cells(keys, 0, "b"));
            store(1).trim(TEXTS, new BatchId(1));
            assertThat(scan(reader)).isEmpty();

            Map<Slot, String> seen = concatenate(snapshots.get(0).cells().get(0));
            snapshots.forEach(OnlineReader.Snapshot::close);
            assertThat(seen.remove(new Slot(Codecs.string().decode(last), 0))).isEqualTo("a" + large);
            assertThat(seen.values()).hasSize(keys.size() - 1).containsOnly("a");
        }
    }

    @Test
    void aScanSeeksAndDoesNotSortTheWholeRange() throws Exception {
        Texts.append(store(1), "a");
        var database = new Database(store(1).server(), name);
        try (database) {
            String query = ScanCursor.ROWS;
            for (int parameter = 1; parameter <= 4; parameter++) {
                query = query.replaceFirst("\\?", "\\$" + parameter);
            }
            String prepare = "do $$ begin execute $q$ prepare scan as " + query + " $q$; end $$";
            List<String> plan = database.once(session -> {
                session.query(prepare, row -> true);
                return session.query("explain execute scan(1, 'a', 'b', 0)", row -> row.getString(1));
            });
            assertThat(String.join("\n", plan))
                    .startsWith("Incremental Sort")
                    .containsPattern("Index Cond: .*store = .*head >= .*head <= ");
        }
    }

    @Test
    void roundTripsDoNotGrowWithTheCells() throws IOException {
        List<byte[]> keys = Texts.keys(5_000);
        try (var relay = new Relay(SERVER);
                Ledger ledger = relay.store().named(name).target(TEXTS).open();
                OnlineReader reader = relay.store().named(name).openReader(TEXTS)) {
            // The first use of a statement prepares it.
            long token = ledger.commit(0, 0, Map.of(), Texts.cells(keys.subList(0, 2_000), 0, "a"))
                    .orElseThrow();
            reader.read(List.of()).close();

            relay.roundTrips.set(0);
            assertThat(ledger.commit(
                            0, token, Map.of(PARTITION, new Position(1, "")), Texts.cells(keys, 0, "b"), new byte[9]))
                    .isPresent();
            assertThat(relay.roundTrips.getAndSet(0)).isEqualTo(2);
            assertThat(listed(reader.read(keys))).hasSameSizeAs(keys);
            assertThat(relay.roundTrips).hasValue(1);
        }
    }

    @Test
    void anotherFormatIsRefusedBeforeAnyWrite() throws Exception {
        String url = SERVER.newDatabase();
        assertThat(Texts.total(SERVER.store(url))).isEmpty();
        assertThat(SERVER.sql(url, "select tablename from pg_tables where schemaname = 'public'"))
                .isEmpty();

        Texts.append(SERVER.store(url), "a");
        SERVER.sql(url, "update tallybird_format set version = 2");
        assertThatThrownBy(() -> Texts.append(SERVER.store(url).named("new"), "b"))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContaining("format version 2");
        assertThatThrownBy(() -> Texts.total(SERVER.store(url))).hasMessageContaining("format version 2");
        assertThat(SERVER.sql(url, "select name from tallybird_stores")).containsExactly("default");
    }

    @Test
    void aStoreThatIsDeletedStopsItsWriterAndIsFoundAgainByItsReader() throws Exception {
        try (Ledger ledger = store(1).target(TEXTS).open();
                StoreClient<String, String> client = Texts.client(store(1))) {
            Texts.commit(ledger, Texts.cell("old"));
            assertThat(client.get("key")).contains("old");
            SERVER.sql(
                    SERVER.url(),
                    "with gone as (delete from tallybird_stores where name = '" + name
                            + "' returning id) delete from tallybird_shards where store = (table gone)");
            assertThat(client.get("key")).isEmpty();

            Texts.append(store(2), "new");
            assertThat(client.get("key")).contains("new");
            assertThatThrownBy(() -> ledger.token(0))
                    .isInstanceOf(TallybirdException.class)
                    .hasMessageContaining("deleted");
        }
    }

    @Test
    void itServesLookups() throws IOException {
        Texts.append(store(1), "found");
        try (Lookup<String, String> lookup = Services.store(Store.online(TEXTS, store(1)))
                .present()
                .orElseThrow()
                .open()) {
            assertThat(lookup.find("key", 0)).contains("found");
            assertThat(lookup.find("other", 0)).isEmpty();
        }
    }

    private int rows() throws SQLException {
        String count =
                "select count(*) from tallybird_cells join tallybird_stores on store = id where name = '" + name + "'";
        return Integer.parseInt(SERVER.sql(SERVER.url(), count).get(0));
    }

    private static List<String> expected(Collection<byte[]> keys) {
        return keys.stream()
                .flatMap(key -> List.of(line(key, -1, "ab"), line(key, 1, "c")).stream())
                .toList();
    }

    private static List<String> listed(OnlineReader.Snapshot snapshot) {
        try (snapshot) {
            var lines = new ArrayList<String>();
            for (CellCursor cells : snapshot.cells()) {
                while (cells.advance()) {
                    lines.add(line(cells.copyKey(), cells.tag(), Codecs.string().read(cells.value(new ByteReader()))));
                }
            }
            return lines;
        }
    }

    private static String line(byte[] key, long batch, String text) {
        return key.length + " bytes, hash " + Arrays.hashCode(key) + ", batch " + batch + ": " + text;
    }
}
