package dev.tallybird.rocksdb;

import dev.tallybird.StoreSchema;
import dev.tallybird.codec.ByteReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A store that is open for writing, and so locked against other processes. Thread-safe. */
final class Primary {
    private final Database database;
    private final Descriptor descriptor;
    private final Merger merger;
    private final List<CellShard> shards = new ArrayList<>();
    private final IntakeShard intake;
    private final Map<String, EntryQueue> queues = new LinkedHashMap<>();

    private Primary(Database database, Descriptor descriptor, StoreSchema<?, ?> schema) throws IOException {
        this.database = database;
        this.descriptor = descriptor;
        this.merger = new Merger(database, schema);
        try (View view = database.view()) {
            deleteUnfinishedRuns(view);
            view.getLong(Keys.counter(Keys.Counter.TRIMMED_TO)).ifPresent(merger::keepFrom);
            for (int number = 0; number < descriptor.shards(); number++) {
                shards.add(new CellShard(database, view, number, merger));
            }
            intake = new IntakeShard(database, view);
        }
        shards.forEach(shard -> queues.put(shard.queue.partition(), shard.queue));
        queues.put(intake.queue.partition(), intake.queue);
        merger.start(shards);
    }

    static Primary open(Path directory, StoreSchema<?, ?> schema, int shards) throws IOException {
        Optional<Descriptor> existing = Descriptor.read(directory);
        existing.ifPresent(found -> found.requireWritableAs(schema, shards, directory));
        if (existing.isPresent() && Files.notExists(Database.folder(directory))) {
            throw Database.damaged(directory, "its database is missing");
        }
        var database = new Database(directory, existing.isPresent() ? Database.Mode.WRITE : Database.Mode.CREATE);
        try {
            // Another process may have created the store before this one got the lock.
            Descriptor descriptor = Descriptor.read(directory).orElse(null);
            if (descriptor == null) {
                requireEmpty(database);
                descriptor = new Descriptor(shards, schema.signature());
                descriptor.write(directory);
            }
            descriptor.requireWritableAs(schema, shards, directory);
            return new Primary(database, descriptor, schema);
        } catch (IOException | RuntimeException e) {
            database.close();
            throw e;
        }
    }

    Database database() {
        return database;
    }

    Descriptor descriptor() {
        return descriptor;
    }

    List<CellShard> shards() {
        return shards;
    }

    IntakeShard intake() {
        return intake;
    }

    /** By partition. */
    Map<String, EntryQueue> queues() {
        return queues;
    }

    synchronized void trim(long firstKept) throws IOException {
        if (firstKept > merger.firstKept()) {
            try (Batch batch = database.batch()) {
                batch.putLong(Keys.counter(Keys.Counter.TRIMMED_TO), firstKept);
                batch.write();
            }
            merger.keepFrom(firstKept);
        }
    }

    void close() {
        merger.stop();
        database.close();
    }

    private static void requireEmpty(Database database) throws IOException {
        try (View view = database.view()) {
            if (view.seek(new byte[0], new byte[0]) != null) {
                throw view.damaged("it has data but no descriptor");
            }
        }
    }

    private void deleteUnfinishedRuns(View view) throws IOException {
        byte[] prefix = Keys.unfinished();
        try (Batch batch = database.batch()) {
            for (byte[] key = view.seek(prefix, prefix); key != null; key = view.next(prefix)) {
                Run.deleteUnfinished(batch, new ByteReader(view.value()).readLong());
                batch.write();
            }
        }
    }
}
