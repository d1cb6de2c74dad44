package dev.tallybird.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.TallybirdException;
import dev.tallybird.time.BatchId;
import dev.tallybird.time.DateRange;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HybridReadTest {
    private final FakeLayers layers = new FakeLayers();
    private final StoreClient<String, String> client = layers.store.openClient();

    @AfterEach
    void nothingIsLeftOpen() {
        client.close();
        assertThat(layers.open).isZero();
    }

    @Test
    void addsTheVersionAndThenTheLaterBatchesInOrder() {
        layers.offline.publish(20, List.of(FakeLayers.cell("k", 0, "A"), FakeLayers.cell("k", 0, "B")));
        layers.online.add("k", 3, "e");
        layers.online.add("k", 1, "covered");
        layers.online.add("k", 2, "c");
        layers.online.add("k", 2, "d");

        var version = new Coverage.Offline(1, new DateRange(Long.MIN_VALUE, 20), Instant.EPOCH);
        assertThat(client.read("k"))
                .isEqualTo(new Reading<>(
                        "k",
                        Optional.of("AB"),
                        Optional.of("cde"),
                        Optional.of("ABcde"),
                        new Coverage(Optional.of(version), Optional.of(Instant.MAX))));
        try (var offline = layers.store.offlineOnly().openClient();
                var online = layers.store.onlineOnly().openClient()) {
            assertThat(offline.get("k")).contains("AB");
            assertThat(online.get("k")).contains("coveredcde");
        }
    }

    @Test
    void totalsDoNotDependOnWhereTheLayersMeet() {
        var random = new SplittableRandom(1);
        var expected = new TreeMap<String, String>();
        for (long batch = -5; batch < 5; batch++) {
            for (int i = 0; i < 8; i++) {
                String key = "k" + random.nextInt(30);
                String value = batch + ":" + i + ",";
                layers.online.add(key, batch, value);
                expected.merge(key, value, String::concat);
            }
        }
        for (long edge = -5; edge <= 6; edge++) {
            var scanned = new ArrayList<Map.Entry<String, String>>();
            client.forEach(reading ->
                    scanned.add(Map.entry(reading.key(), reading.total().orElseThrow())));
            assertThat(scanned).containsExactlyElementsOf(expected.entrySet());
            expected.forEach((key, total) -> assertThat(client.get(key)).contains(total));

            long firstOnline = edge;
            layers.offline.publish(
                    10 * edge,
                    layers.online.cells.stream()
                            .filter(cell -> cell.tag() < firstOnline)
                            .toList());
        }
    }

    @Test
    void aScanSkipsKeysThatHaveOnlyCoveredCells() {
        layers.offline.publish(10, List.of());
        layers.online.add("dropped", 0, "x");
        layers.online.add("kept", 1, "x");
        var keys = new ArrayList<String>();
        client.forEach(reading -> keys.add(reading.key()));

        assertThat(keys).containsExactly("kept");
    }

    @Test
    void aThousandKeysWithMissesTakeOneRoundTrip() {
        List<String> keys =
                IntStream.range(0, 1000).mapToObj(i -> "k" + (999 - i)).toList();
        layers.offline.publish(
                0,
                IntStream.range(0, 500)
                        .mapToObj(i -> FakeLayers.cell(keys.get(2 * i), 0, "A"))
                        .toList());
        IntStream.range(0, 334).forEach(i -> layers.online.add(keys.get(3 * i), 0, "b"));

        List<Reading<String, String>> readings = client.readAll(keys);

        assertThat(readings).map(Reading::key).isEqualTo(keys);
        for (int i = 0; i < 1000; i++) {
            String total = (i % 2 == 0 ? "A" : "") + (i % 3 == 0 ? "b" : "");
            assertThat(readings.get(i).total()).isEqualTo(total.isEmpty() ? Optional.empty() : Optional.of(total));
        }
        assertThat(layers.online.roundTrips).isEqualTo(1);
    }

    @Test
    void aThousandBatchesTakeOneRoundTrip() {
        IntStream.range(-500, 500).forEach(batch -> layers.online.add("k", batch, batch + ","));

        assertThat(client.get("k"))
                .contains(IntStream.range(-500, 500)
                        .mapToObj(batch -> batch + ",")
                        .collect(Collectors.joining()));
        assertThat(layers.online.roundTrips).isEqualTo(1);
    }

    @Test
    void aGapIsAnErrorUntilAVersionCoversIt() {
        layers.online.trim(FakeLayers.SCHEMA, new BatchId(2));
        assertThatThrownBy(() -> client.get("k")).hasMessageContaining("is missing the beginning to");

        layers.offline.publish(10, List.of());
        assertThatThrownBy(() -> client.forEach(reading -> {}))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContaining("'words' is missing 1970-01-01T00:00:00.010Z to 1970-01-01T00:00:00.020Z");

        layers.offline.publish(20, List.of());
        assertThat(client.get("k")).isEmpty();
    }

    @Test
    void trimKeepsWhatTheOldestRetainedVersionNeeds() {
        layers.online.add("k", 0, "a");
        layers.online.add("k", 1, "b");
        layers.online.add("k", 2, "c");
        layers.store.trim();
        assertThat(layers.online.trimmedTo).isEmpty();

        layers.offline.publish(10, List.of(FakeLayers.cell("k", 0, "a")));
        layers.offline.publish(20, List.of(FakeLayers.cell("k", 0, "ab")));
        layers.store.trim();

        assertThat(layers.online.trimmedTo).contains(new BatchId(1));
        assertThat(client.get("k")).contains("abc");
    }

    @Test
    void aPublicationAndTrimDuringAReadLoseNothing() {
        layers.online.add("k", 0, "a");
        layers.online.beforeRead = () -> {
            layers.offline.publish(10, List.of(FakeLayers.cell("k", 0, "a")));
            layers.store.trim();
        };

        assertThat(client.get("k")).contains("a");
    }

    @Test
    void aLayerThatCannotBeOpenedIsAnError() {
        layers.online.down = true;

        assertThatThrownBy(layers.store::openClient).isInstanceOf(UncheckedIOException.class);
    }
}
