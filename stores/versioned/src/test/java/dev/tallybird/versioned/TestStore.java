package dev.tallybird.versioned;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.StoreSchema;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.store.OfflineReader;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.target.BatchTarget;
import dev.tallybird.target.Progress;
import dev.tallybird.target.Publication;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** A store whose version N ends at hour N. */
record TestStore<V>(Path directory, StoreSchema<Long, V> schema) {
    static final long HOUR = 3_600_000;

    BatchTarget target() {
        return VersionedStore.at(directory).target(schema);
    }

    OfflineReader reader() {
        return VersionedStore.at(directory).openReader(schema);
    }

    StoreClient<Long, V> client() {
        return Store.offline(schema, VersionedStore.at(directory)).openClient();
    }

    void add(Map<Long, V> deltas, int parts) throws IOException {
        publish(write(deltas, parts, false));
    }

    Publication write(Map<Long, V> deltas, int parts, boolean replacesAll) throws IOException {
        long number = 1 + target().newest().map(BatchTarget.Published::number).orElse(0L);
        String run = UUID.randomUUID().toString();
        return new Publication(
                number,
                run,
                Parts.write(target(), schema, run, deltas, parts),
                replacesAll,
                new Progress(new DateRange(0, number * HOUR), List.of()));
    }

    void publish(Publication publication) throws IOException {
        try {
            target().publish(publication);
        } finally {
            target().cleanUp(publication.run());
        }
    }

    Manifest newest() throws IOException {
        return history().newest().orElseThrow();
    }

    /** What the newest version has on disk, expired or not. */
    Map<Long, V> stored() throws IOException {
        try (OfflineReader reader = reader();
                OfflineReader.Version version = reader.newest().orElseThrow()) {
            return totalsOf(version.scan(KeyBounds.ALL));
        }
    }

    Map<Long, V> totalsOf(CellCursor cells) {
        var totals = new TreeMap<Long, V>();
        try (cells) {
            while (cells.advance()) {
                Long key = schema.keyCodec().decode(cells.copyKey());
                assertThat(totals.higherKey(key)).isNull();
                totals.merge(
                        key, schema.semigroup().codec().read(cells.value(new ByteReader())), schema.semigroup()::plus);
            }
        }
        return totals;
    }

    void assertNoStrayFiles() throws IOException {
        var named = new HashSet<Path>();
        for (Manifest manifest : history().retained()) {
            for (String file : manifest.files()) {
                named.add(directory.resolve(file));
                named.add(directory.resolve(file).getParent());
            }
        }
        try (Stream<Path> paths = Files.walk(directory.resolve("runs"))) {
            assertThat(paths.skip(1)).containsExactlyInAnyOrderElementsOf(named);
        }
    }

    private History history() {
        return new History(Directory.of(directory), schema);
    }
}
