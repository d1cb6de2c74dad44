package dev.tallybird.versioned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codecs;
import dev.tallybird.source.Input;
import dev.tallybird.store.OfflineReader;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.target.BatchTarget;
import dev.tallybird.target.Progress;
import dev.tallybird.target.Publication;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VersionedStoreTest {
    private static final StoreSchema<String, String> SCHEMA =
            StoreSchema.of("texts", Codecs.string(), Monoids.concatenation(), Batcher.hours(1));
    private static final long HOUR = 3_600_000;

    private Path directory;
    private VersionedStore store;
    private BatchTarget target;

    @BeforeEach
    void describeStore(@TempDir Path parent) {
        directory = parent.resolve("store");
        store = VersionedStore.at(directory);
        target = store.target(SCHEMA);
    }

    @Test
    void randomPublicationsMatchAMap() throws IOException {
        var random = new SplittableRandom(3);
        var expected = new TreeMap<String, String>();
        try (StoreClient<String, String> client = client()) {
            assertThat(client.get("key 1")).isEmpty();
            assertThat(target.newest()).isEmpty();
            assertThat(directory).doesNotExist();
            for (int number = 1; number <= 24; number++) {
                var deltas = new HashMap<String, String>();
                int parts = random.nextInt(4);
                for (int left = parts * random.nextInt(number % 3 == 0 ? 3000 : 3); left > 0; left--) {
                    deltas.put("key " + random.nextInt(4000), (number + ",").repeat(left == 77 ? 200_000 : 1));
                }
                boolean replacesAll = number % 10 == 0;
                publish(write(number, "run" + number, deltas, parts, replacesAll));
                if (replacesAll) {
                    expected.clear();
                }
                deltas.forEach((key, text) -> expected.merge(key, text, String::concat));
                // The client sleeps through more publications than are retained.
                if (number < 8 || number % 6 == 0) {
                    assertThat(List.copyOf(dump(client).entrySet())).isEqualTo(List.copyOf(expected.entrySet()));
                    for (int key = -1; key <= 4000; key += 1 + random.nextInt(3)) {
                        assertThat(client.get("key " + key).orElse(null)).isEqualTo(expected.get("key " + key));
                    }
                }
            }
        }
        assertThat(target.newest()).contains(new BatchTarget.Published(24, progress(24)));
    }

    @Test
    void onlyFilesThatNoRetainedVersionNamesAreDeleted() throws IOException {
        publish(write(1, "first", Map.of("a", "1"), 1, false));
        try (OfflineReader reader = store.openReader(SCHEMA);
                OfflineReader.Version first = reader.newest().orElseThrow()) {
            for (int number = 2; number <= 4; number++) {
                assertThat(directory.resolve("runs/first/0.part")).exists();
                publish(write(number, "run" + number, Map.of("a", "later"), 1, true));
            }
            assertThat(directory.resolve("runs").toFile().list()).containsExactlyInAnyOrder("run2", "run3", "run4");
            assertThat(reader.leastRetainedEnd()).hasValue(2 * HOUR);
            reader.newest().orElseThrow().close();
            assertThat(first.find(Codecs.string().encode("a")).advance()).isTrue();
        }
    }

    @Test
    void aPublicationDeletesTheFilesOfRunsThatItOvertook() throws IOException {
        publish(write(1, "first", Map.of("a", "1"), 1, false));
        write(2, "killed", Map.of("a", "lost"), 2, false);
        Files.writeString(directory.resolve("runs/.DS_Store"), "");
        Files.writeString(Files.createDirectory(directory.resolve("runs/mine")).resolve("notes.txt"), "");
        target.publish(write(2, "second", Map.of("a", "2"), 1, false));
        assertThat(directory.resolve("runs").toFile().list())
                .containsExactlyInAnyOrder("first", "second", ".DS_Store", "mine");

        Publication running = write(3, "third", Map.of("a", "3"), 1, false);
        target.cleanUp("second");
        publish(running);
        try (StoreClient<String, String> client = client()) {
            assertThat(client.get("a")).contains("123");
        }
    }

    @Test
    void aStaleRunLosesEvenIfItsNumberWasRetired() throws IOException {
        Publication stale = write(1, "stale", Map.of("a", "stale"), 1, false);
        for (int number = 1; number <= 6; number++) {
            publish(write(number, "run" + number, Map.of("a", "x"), 1, false));
        }
        assertThatThrownBy(() -> publish(stale)).hasMessageContaining("another run");
        assertThat(directory.resolve("runs/stale")).doesNotExist();
        // The last step alone refuses too, for a run that is held up after its first look.
        assertThat(Directory.of(directory).linkIfAbsent("versions/6", "versions/1"))
                .isFalse();
    }

    @Test
    void exactlyOneRacerWins() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(3);
        var winners = new StringBuilder();
        try (StoreClient<String, String> client = client()) {
            for (int number = 1; number <= 15; number++) {
                var start = new CyclicBarrier(3);
                var racers = new ArrayList<Callable<String>>();
                for (String name : List.of("x", "y", "z")) {
                    Publication publication = write(number, name + number, Map.of("a", name), 1, false);
                    racers.add(() -> {
                        start.await();
                        try {
                            publish(publication);
                            return name;
                        } catch (TallybirdException e) {
                            return "";
                        }
                    });
                }
                for (Future<String> outcome : threads.invokeAll(racers)) {
                    winners.append(outcome.get());
                }
                assertThat(winners).hasSize(number);
                assertThat(client.get("a")).contains(winners.toString());
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void everyChangedOrMissingByteIsDetected() throws IOException {
        publish(write(1, "run", Map.of("a", "one", "b", "two"), 1, false));
        for (Path file : List.of(directory.resolve("versions/1"), directory.resolve("runs/run/0.part"))) {
            byte[] whole = Files.readAllBytes(file);
            for (int index = 0; index < whole.length; index++) {
                byte[] changed = whole.clone();
                changed[index] ^= 4;
                for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, index))) {
                    Files.write(file, damaged);
                    assertUnreadable(file.getFileName().toString());
                }
            }
            Files.write(file, whole);
        }
        Files.delete(directory.resolve("runs/run/0.part"));
        assertUnreadable("is missing");
    }

    @Test
    void anInterruptedThreadDoesNotSpoilTheReader() throws IOException {
        publish(write(1, "run", Map.of("a", "one"), 1, false));
        try (StoreClient<String, String> client = client()) {
            Thread.currentThread().interrupt();
            try {
                assertThat(client.get("a")).contains("one");
            } finally {
                assertThat(Thread.interrupted()).isTrue();
            }
            assertThat(client.get("a")).contains("one");
        }
    }

    @Test
    void aReaderNoticesAStoreThatWasMadeAnew() throws IOException {
        publish(write(1, "run", Map.of("a", "old"), 1, false));
        try (StoreClient<String, String> client = client()) {
            assertThat(client.get("a")).contains("old");
            Files.move(directory, directory.resolveSibling("moved"));
            publish(write(1, "run", Map.of("a", "new"), 1, false));
            assertThat(client.get("a")).contains("new");
        }
    }

    @Test
    void otherSchemasAndPlacesAreRefused() throws IOException {
        publish(write(1, "run", Map.of("a", "one"), 1, false));
        var other = StoreSchema.of("texts", Codecs.string(), Monoids.concatenation(), Batcher.days(1));
        assertThatThrownBy(() -> store.target(other).newest()).hasMessageContaining("its batcher is");
        assertThatThrownBy(() -> store.openReader(other).newest()).hasMessageContaining("its batcher is");
        assertThatThrownBy(() -> VersionedStore.at("s3://bucket/x")).hasMessageContaining("file: URI");
        VersionedStore atFile = VersionedStore.at(directory.resolve("versions/1"));
        assertThatThrownBy(() -> atFile.target(SCHEMA).newest()).hasMessageContaining("not a directory");
        assertThat(VersionedStore.at(directory.toUri().toString())).isEqualTo(store);
    }

    @Test
    void readsFormatOne() throws IOException {
        store = VersionedStore.at("src/test/resources/format-1");
        assertThat(store.target(SCHEMA).newest()).contains(new BatchTarget.Published(2, progress(2)));
        try (StoreClient<String, String> client = client()) {
            var expected = Map.of("a", "a1a2", "b", "b1", "c", "c1c2", "d", "d1");
            assertThat(dump(client)).isEqualTo(expected);
            expected.forEach((key, text) -> assertThat(client.get(key)).contains(text));
        }
    }

    private void assertUnreadable(String message) {
        try (StoreClient<String, String> client = client()) {
            assertThatThrownBy(() -> client.get("b"))
                    .isInstanceOf(TallybirdException.class)
                    .hasMessageContaining(message);
            assertThatThrownBy(() -> dump(client)).isInstanceOf(TallybirdException.class);
        }
    }

    private StoreClient<String, String> client() {
        return Store.offline(SCHEMA, store).openClient();
    }

    private static Map<String, String> dump(StoreClient<String, String> client) {
        var totals = new LinkedHashMap<String, String>();
        client.forEach(reading -> totals.put(reading.key(), reading.total().orElseThrow()));
        return totals;
    }

    private void publish(Publication publication) throws IOException {
        try {
            target.publish(publication);
        } finally {
            target.cleanUp(publication.run());
        }
    }

    private Publication write(long number, String run, Map<String, String> deltas, int parts, boolean replacesAll)
            throws IOException {
        List<String> names = Parts.write(target, SCHEMA, run, deltas, parts);
        return new Publication(number, run, names, replacesAll, progress(number));
    }

    private static Progress progress(long number) {
        var covered = new DateRange(0, number * HOUR);
        return new Progress(
                covered,
                List.of(new Progress.InputRecord(
                        "events", new Input("log", 10, 20), "print", covered, new Progress.Waiting(3, 4), true)));
    }
}
