package dev.tallybird.versioned;

import static dev.tallybird.versioned.TestStore.HOUR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.Expiry;
import dev.tallybird.StoreSchema;
import dev.tallybird.SumException;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import dev.tallybird.internal.timeline.Snapshot;
import dev.tallybird.store.OfflineReader;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.time.Batcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompactionTest {
    private static final StoreSchema<Long, String> TEXTS =
            StoreSchema.of("texts", Codecs.longs(), Monoids.concatenation(), Batcher.hours(1));
    private static final StoreSchema<Long, String> EXPIRING = TEXTS.expiring(new AtTheHour());

    private final Path directory;

    CompactionTest(@TempDir Path directory) {
        this.directory = directory;
    }

    @Test
    void everyRetainedVersionMatchesAMap() throws IOException {
        for (StoreSchema<Long, String> schema : List.of(TEXTS, EXPIRING)) {
            var store = new TestStore<>(directory.resolve("expires-" + schema.expires()), schema);
            var random = new SplittableRandom(5);
            var expected = new ArrayList<TreeMap<Long, String>>(List.of(new TreeMap<>()));
            try (OfflineReader reader = store.reader()) {
                for (int number = 1; number <= 60; number++) {
                    var deltas = new HashMap<Long, String>();
                    int parts = random.nextInt(6);
                    for (int left = parts * random.nextInt(1 << random.nextInt(10)); left > 0; left--) {
                        deltas.put(random.nextLong(20) * 100 + random.nextInt(100), (number + ",").repeat(60));
                    }
                    boolean replacesAll = random.nextInt(25) == 0;
                    store.publish(store.write(deltas, parts, replacesAll));
                    var totals = new TreeMap<>(expected.get(replacesAll ? 0 : number - 1));
                    deltas.forEach((key, text) -> totals.merge(key, text, String::concat));
                    expected.add(totals);

                    int asked = Math.max(1, number - random.nextInt(3));
                    try (OfflineReader.Version version =
                            reader.newestEndingBy(asked * HOUR).orElseThrow()) {
                        Map<Long, String> found = store.totalsOf(version.scan(KeyBounds.ALL));
                        var wanted = new TreeMap<>(expected.get(asked));
                        for (Map<Long, String> side : List.of(found, wanted)) {
                            side.keySet().removeIf(key -> schema.expires() && key % 100 <= asked);
                        }
                        assertThat(found).isEqualTo(wanted);
                    }
                    assertThat(store.newest().layers()).hasSizeLessThan(8);
                    store.assertNoStrayFiles();
                }
            }
        }
    }

    @Test
    void aMergeRoutesKeysBetweenAnyPartCounts() throws IOException {
        for (int from = 1; from <= 5; from++) {
            var store = new TestStore<>(directory.resolve("from-" + from), TEXTS);
            store.add(texts(0, 300, 1, "a"), from);
            store.add(texts(0, 300, 1, "b"), 7 - from);
            Directory files = Directory.of(store.directory());
            Manifest before = store.newest();
            var open = new OpenVersion(files, before, null);
            var names = new ArrayList<String>();
            for (int to = 1; to <= 5; to++) {
                String folder = "to-" + to + "/";
                names.add(String.valueOf(to));
                List<Manifest.Part> layer = new LayerMerge(files, TEXTS.semigroup(), cell -> false)
                        .write(open.layers(), names.stream().map(folder::concat).toList());
                var merged = new OpenVersion(
                        files,
                        new Manifest(3, Map.of(), before.publishedAt(), List.of(layer), before.progress()),
                        null);
                try (OfflineReader.Version version = merged.lease()) {
                    merged.release();
                    assertThat(store.totalsOf(version.scan(KeyBounds.ALL))).isEqualTo(texts(0, 300, 1, "ab"));
                    for (long key = 0; key < 300; key++) {
                        assertThat(store.totalsOf(version.find(TEXTS.keyCodec().encode(key))))
                                .isEqualTo(Map.of(key, "ab"));
                    }
                }
            }
            open.release();
        }
    }

    @Test
    void smallRunsLeaveALargeLayerAloneAndDecodeNoKey() throws IOException {
        var store = new TestStore<>(
                directory, StoreSchema.of("texts", new WriteOnly(), Monoids.concatenation(), Batcher.hours(1)));
        store.add(texts(0, 5000, 1, "x".repeat(100)), 2);
        List<Manifest.Part> large = store.newest().layers().get(0);
        assertThat(large).noneMatch(part -> part.file().contains("merged"));
        for (int run = 0; run < 20; run++) {
            store.add(texts(0, 10, 1, "y"), 1);
        }
        assertThat(store.newest().layers()).startsWith(large).hasSizeLessThan(4);
    }

    @Test
    void layersAndRewritingStayLogarithmic() {
        for (int spread : new int[] {1, 8, 16}) {
            var random = new SplittableRandom(spread);
            var sizes = new ArrayList<Long>();
            long added = 0;
            long rewritten = 0;
            for (int run = 0; run < 20_000; run++) {
                long size = 32_768L << random.nextInt(spread);
                sizes.add(size);
                added += size;
                List<Long> due = sizes.subList(Tiers.firstToMerge(sizes), sizes.size());
                if (!due.isEmpty()) {
                    long merged = due.stream().mapToLong(Long::longValue).sum();
                    due.clear();
                    sizes.add(merged);
                    rewritten += merged;
                }
                assertThat(sizes.size()).isLessThanOrEqualTo(1 + (int) (Math.log(added / 32_768.0) / Math.log(1.5)));
            }
            assertThat(rewritten).isLessThan(12 * added);
        }
    }

    @Test
    void aFirstOrRebuiltLayerIsSwept() throws IOException {
        var store = new TestStore<>(directory, EXPIRING);
        Map<Long, String> deltas = texts(0, 300_000, 100, "gone");
        deltas.putAll(texts(99, 300_000, 100, "kept"));
        for (boolean replacesAll : List.of(false, true)) {
            store.publish(store.write(deltas, 2, replacesAll));
            assertThat(store.stored()).isEqualTo(texts(99, 300_000, 100, "kept"));
            store.assertNoStrayFiles();
        }
    }

    @Test
    void aLargeLayerShrinksAsItExpiresThoughNothingIsAdded() throws IOException {
        var store = new TestStore<>(directory, EXPIRING);
        store.add(texts(0, 20_000, 1, "x".repeat(20)), 3);
        long rewritten = 0;
        for (int hour = 2; hour <= 99; hour++) {
            Manifest before = store.newest();
            store.add(Map.of(), 0);
            int stored = store.stored().size();
            assertThat(stored).isBetween(200 * (99 - hour), 300 * (99 - hour));
            rewritten += store.newest().layers().equals(before.layers()) ? 0 : stored;
        }
        assertThat(store.newest().layers()).isEmpty();
        assertThat(rewritten).isLessThan(4 * 20_000);
        store.assertNoStrayFiles();
    }

    @Test
    void aFewLargeExpiredValuesAmongManySmallOnesAreSwept() throws IOException {
        var store = new TestStore<>(directory, EXPIRING);
        Map<Long, String> deltas = texts(50, 1_000_000, 100, "kept");
        deltas.put(500_000L, "x".repeat(1 << 20));
        store.add(deltas, 2);
        assertThat(store.stored()).isEqualTo(texts(50, 1_000_000, 100, "kept"));
    }

    @Test
    void aRunFindsNoTotalForAnExpiredKeyThatIsStillStored() throws IOException {
        var store = new TestStore<>(directory, EXPIRING);
        store.add(texts(1, 100, 1, "x"), 1);
        assertThat(store.stored()).containsKey(1L);
        var snapshot = new Snapshot<>(Store.offline(EXPIRING, VersionedStore.at(directory)), 1, HOUR);
        try (Snapshot.Reader<Long, String> totals = snapshot.open()) {
            assertThat(totals.totalOf(Codecs.longs().encode(1L))).isNull();
            assertThat(totals.totalOf(Codecs.longs().encode(2L))).isEqualTo("x");
        }
    }

    @Test
    void cellsThatOverflowStayApartAndFailOnlyTheirOwnReads() throws IOException {
        var store =
                new TestStore<>(directory, StoreSchema.of("sums", Codecs.longs(), Monoids.longSum(), Batcher.hours(1)));
        // With so many, some stand where a page is full.
        var deltas = new HashMap<Long, Long>();
        for (long key = 0; key < 1500; key++) {
            deltas.put(key, key % 3 == 0 ? 1 : Long.MAX_VALUE);
        }
        for (int run = 0; run < 3; run++) {
            store.add(deltas, 1);
        }
        assertThat(store.newest().layers()).hasSize(1);
        try (StoreClient<Long, Long> client = store.client();
                OfflineReader reader = store.reader();
                OfflineReader.Version version = reader.newest().orElseThrow()) {
            assertThat(client.get(3L)).contains(3L);
            assertThatThrownBy(() -> client.get(4L)).isInstanceOf(SumException.class);
            for (long key = 0; key < 1500; key++) {
                var values = new ArrayList<Long>();
                for (var cells = version.find(Codecs.longs().encode(key)); cells.advance(); ) {
                    values.add(store.schema().semigroup().codec().read(cells.value(new ByteReader())));
                }
                assertThat(values)
                        .isEqualTo(
                                key % 3 == 0 ? List.of(3L) : List.of(Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE));
            }
        }
    }

    private static Map<Long, String> texts(long from, long to, long step, String text) {
        var texts = new TreeMap<Long, String>();
        for (long key = from; key < to; key += step) {
            texts.put(key, text);
        }
        return texts;
    }

    /** A key's last two digits are the hour at which it expires. */
    private record AtTheHour() implements Expiry<Long> {
        @Override
        public String id() {
            return "at the hour";
        }

        @Override
        public boolean hasExpired(Long key, long time) {
            return key % 100 * HOUR <= time;
        }
    }

    private record WriteOnly() implements Codec<Long> {
        @Override
        public String id() {
            return "write only";
        }

        @Override
        public void write(Long key, ByteWriter out) {
            out.writeLong(key);
        }

        @Override
        public Long read(ByteReader in) {
            throw new AssertionError("a key was decoded");
        }
    }
}
