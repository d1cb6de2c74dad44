package dev.tallybird.versioned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.codec.Codecs;
import dev.tallybird.store.OfflineReader;
import dev.tallybird.time.Batcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexedReadTest {
    private static final int KEYS = 3000;

    private final TestStore<String> store;
    private final TreeMap<Long, String> expected = new TreeMap<>();

    IndexedReadTest(@TempDir Path directory) throws IOException {
        store = new TestStore<>(
                directory, StoreSchema.of("texts", Codecs.longs(), Monoids.concatenation(), Batcher.hours(1)));
        var random = new SplittableRandom(7);
        for (int layer = 1; layer <= 3; layer++) {
            var deltas = new HashMap<Long, String>();
            for (int left = KEYS / layer; left > 0; left--) {
                deltas.put(random.nextLong(KEYS), String.valueOf(layer).repeat(random.nextInt(300)));
            }
            store.add(deltas, layer);
            deltas.forEach((key, text) -> expected.merge(key, text, String::concat));
        }
    }

    @Test
    void boundedScansMatchAMap() throws IOException {
        var random = new SplittableRandom(8);
        try (OfflineReader reader = store.reader();
                OfflineReader.Version version = reader.newest().orElseThrow()) {
            for (long from = -3; from < KEYS + 3; from++) {
                long to = from + random.nextInt(-5, 60);
                assertThat(store.totalsOf(version.scan(new KeyBounds(encode(from), encode(to)))))
                        .isEqualTo(expected.subMap(from, Math.max(from, to)));
            }
            assertThat(store.totalsOf(version.scan(new KeyBounds(encode(2000), null))))
                    .isEqualTo(expected.tailMap(2000L));
        }
    }

    @Test
    void threadsThatShareAVersionFindKeysInAnyOrder() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(2);
        try (OfflineReader reader = store.reader();
                OfflineReader.Version version = reader.newest().orElseThrow()) {
            var walks = new ArrayList<Callable<Boolean>>();
            for (int seed = 0; seed < 3; seed++) {
                var random = new SplittableRandom(seed);
                walks.add(() -> {
                    for (long key = -5; key < KEYS + 5; key += random.nextInt(-3, 5)) {
                        assertFinds(version, random.nextInt(50) == 0 ? random.nextLong(-9, KEYS) : key);
                    }
                    return true;
                });
            }
            for (Future<Boolean> walk : threads.invokeAll(walks)) {
                walk.get();
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void aBoundedScanReadsOnlyItsOwnPages() throws IOException {
        byte[] bytes = Files.readAllBytes(oldestPart());
        bytes[bytes.length * 45 / 100] ^= 1;
        bytes[bytes.length * 55 / 100] ^= 1;
        Files.write(oldestPart(), bytes);
        try (OfflineReader reader = store.reader();
                OfflineReader.Version version = reader.newest().orElseThrow()) {
            assertThat(store.totalsOf(version.scan(new KeyBounds(encode(1490), encode(1510)))))
                    .isEqualTo(expected.subMap(1490L, 1510L));
            assertThatThrownBy(() -> store.totalsOf(version.scan(KeyBounds.ALL)))
                    .hasMessageContaining("checksum");
        }
    }

    @Test
    void neighbouringKeysDoNotReadTheirPageAgain() throws IOException {
        try (OfflineReader reader = store.reader();
                OfflineReader.Version version = reader.newest().orElseThrow()) {
            assertFinds(version, 10);
            Files.write(oldestPart(), new byte[0]);
            for (long key : new long[] {11, 12, 12, 9}) {
                assertFinds(version, key);
            }
            assertThatThrownBy(() -> version.find(encode(2000))).hasMessageContaining("ends early");
            assertFinds(version, 13);
        }
    }

    private void assertFinds(OfflineReader.Version version, long key) throws IOException {
        Map<Long, String> found = store.totalsOf(version.find(encode(key)));
        assertThat(found).isEqualTo(expected.subMap(key, key + 1));
    }

    private Path oldestPart() throws IOException {
        return store.directory().resolve(store.newest().layers().get(0).get(0).file());
    }

    private static byte[] encode(long key) {
        return Codecs.longs().encode(key);
    }
}
