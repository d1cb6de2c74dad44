package dev.tallybird.versioned;

import static dev.tallybird.versioned.TestStore.HOUR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.algebra.Semigroup;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.codec.Codecs;
import dev.tallybird.store.OfflineReader;
import dev.tallybird.target.Publication;
import dev.tallybird.time.Batcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Crashes, rivals and readers, around a publication that merges. */
class InterruptedMergeTest {
    private final Path parent;
    private final TestStore<String> store;

    InterruptedMergeTest(@TempDir Path parent) throws IOException {
        this.parent = parent;
        this.store = storeAt("store", () -> {});
        store.add(Map.of(1L, "a"), 1);
        store.add(Map.of(1L, "b"), 2);
    }

    @Test
    void aCrashInTheMergeLeavesTheVersionBefore() throws IOException {
        TestStore<String> crashed = storeAt("crashed", () -> {});
        storeAt("store", () -> copy(store.directory(), crashed.directory())).add(Map.of(1L, "lost"), 1);

        assertThat(crashed.stored()).isEqualTo(Map.of(1L, "ab"));
        crashed.add(Map.of(1L, "c"), 1);
        assertThat(crashed.stored()).isEqualTo(Map.of(1L, "abc"));
        crashed.assertNoStrayFiles();
    }

    @Test
    void theNextRunFinishesWhatACrashAfterTheLinkLeft() throws IOException {
        store.add(Map.of(1L, "c"), 1);
        store.add(Map.of(1L, "d"), 1);
        TestStore<String> crashed = storeAt("crashed", () -> {});
        Path second = crashed.directory().resolve("versions/2");
        storeAt("store", () -> copy(store.directory(), crashed.directory())).add(Map.of(1L, "e"), 1);
        // The merge and its manifest are there, and version 2 has lost its parts but is not yet emptied.
        copy(store.directory().resolve("runs"), crashed.directory().resolve("runs"));
        Files.copy(store.directory().resolve("versions/5"), crashed.directory().resolve("versions/5"));
        Directory files = Directory.of(crashed.directory());
        for (String file :
                Manifest.fromBytes(Files.readAllBytes(second), files, "2").files()) {
            files.delete(file);
        }

        assertThat(crashed.stored()).isEqualTo(Map.of(1L, "abcde"));
        try (OfflineReader reader = crashed.reader()) {
            assertThat(reader.newestEndingBy(2 * HOUR)).isEmpty();
        }
        crashed.add(Map.of(1L, "f"), 1);
        assertThat(crashed.stored()).isEqualTo(Map.of(1L, "abcdef"));
        crashed.assertNoStrayFiles();
    }

    @Test
    void aRunThatIsOvertakenWhileItMergesLoses() throws IOException {
        Publication slow = store.write(Map.of(1L, "lost"), 1, false);
        TestStore<String> overtaken = storeAt("store", () -> {
            for (String text : new String[] {"c", "d", "e", "f"}) {
                store.add(Map.of(1L, text), 1);
            }
        });
        assertThatThrownBy(() -> overtaken.publish(slow)).hasMessageContaining("another run");
        assertThat(store.stored()).isEqualTo(Map.of(1L, "abcdef"));
        store.assertNoStrayFiles();
    }

    @Test
    void aDamagedLayerIsNotMergedIntoASoundOne() throws IOException {
        Path part =
                store.directory().resolve(store.newest().layers().get(0).get(0).file());
        byte[] bytes = Files.readAllBytes(part);
        bytes[2] ^= 1;
        Files.write(part, bytes);
        assertThatThrownBy(() -> store.add(Map.of(1L, "c"), 1))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContaining("fails its checksum");
        assertThat(store.newest().number()).isEqualTo(2);
        store.assertNoStrayFiles();
    }

    @Test
    void readersKeepWorkingWhileTheirLayersAreMergedAway() throws IOException {
        try (OfflineReader reader = store.reader();
                OfflineReader.Version second = reader.newest().orElseThrow()) {
            CompletableFuture<Void> runs = CompletableFuture.runAsync(() -> run(() -> {
                for (int run = 0; run < 60; run++) {
                    store.add(Map.of(1L, "x"), 1);
                }
            }));
            for (long number = 2; !runs.isDone(); ) {
                try (OfflineReader.Version old =
                                reader.newestEndingBy((number - 2) * HOUR).orElse(null);
                        OfflineReader.Version newest = reader.newest().orElseThrow()) {
                    assertWhole(newest);
                    if (old != null) {
                        assertWhole(old);
                    }
                    number = newest.number();
                }
            }
            runs.join();
            assertWhole(second);
        }
    }

    private void assertWhole(OfflineReader.Version version) throws IOException {
        String all = "ab" + "x".repeat(60);
        assertThat(store.totalsOf(version.scan(KeyBounds.ALL)))
                .isEqualTo(Map.of(1L, all.substring(0, (int) version.number())));
    }

    /** A store that does something when it first adds two values. */
    private TestStore<String> storeAt(String name, Step inTheMerge) {
        var done = new AtomicBoolean();
        Semigroup<String> texts = Semigroup.of("texts", Codecs.string(), (older, newer) -> {
            if (!done.getAndSet(true)) {
                run(inTheMerge);
            }
            return older + newer;
        });
        return new TestStore<>(parent.resolve(name), StoreSchema.of("texts", Codecs.longs(), texts, Batcher.hours(1)));
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                Path copy = to.resolve(from.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    private static void run(Step step) {
        try {
            step.run();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private interface Step {
        void run() throws IOException;
    }
}
