package dev.tallybird.rocksdb;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;

/** The database at one moment. It is a single iterator, since a secondary instance has no other kind of snapshot. */
final class View implements AutoCloseable {
    private final Database database;
    private final RocksIterator iterator;

    View(Database database, RocksIterator iterator) {
        this.database = database;
        this.iterator = iterator;
    }

    /** Moves to the first entry at or after {@code from}, and returns its key if that begins with {@code prefix}. */
    byte @Nullable [] seek(byte[] from, byte[] prefix) throws IOException {
        if (!iterator.isOwningHandle()) {
            throw new IllegalStateException("the snapshot is closed");
        }
        iterator.seek(from);
        return keyWith(prefix);
    }

    /** Moves to the next entry, and returns its key if that begins with {@code prefix}. */
    byte @Nullable [] next(byte[] prefix) throws IOException {
        iterator.next();
        return keyWith(prefix);
    }

    byte[] value() {
        return iterator.value();
    }

    /** The value of a key that begins no other key. */
    byte @Nullable [] get(byte[] key) throws IOException {
        return seek(key, key) == null ? null : value();
    }

    OptionalLong getLong(byte[] key) throws IOException {
        byte[] value = get(key);
        return value == null ? OptionalLong.empty() : OptionalLong.of(new ByteReader(value).readLong());
    }

    TallybirdException damaged(String reason) {
        return Database.damaged(database.directory(), reason);
    }

    @Override
    public void close() {
        iterator.close();
    }

    private byte @Nullable [] keyWith(byte[] prefix) throws IOException {
        if (!iterator.isValid()) {
            try {
                iterator.status();
            } catch (RocksDBException e) {
                throw database.failure(e);
            }
            return null;
        }
        byte[] key = iterator.key();
        return Arrays.equals(key, 0, Math.min(key.length, prefix.length), prefix, 0, prefix.length) ? key : null;
    }
}
