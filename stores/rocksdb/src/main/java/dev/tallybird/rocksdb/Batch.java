package dev.tallybird.rocksdb;

import dev.tallybird.codec.ByteWriter;
import java.io.IOException;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/** Changes that take effect together. */
final class Batch implements AutoCloseable {
    private final Database database;
    private final WriteBatch changes = new WriteBatch();

    Batch(Database database) {
        this.database = database;
    }

    void put(byte[] key, ByteWriter value) throws IOException {
        put(key, value.toByteArray());
    }

    void put(byte[] key, byte[] value) throws IOException {
        call(() -> changes.put(key, value));
    }

    void putLong(byte[] key, long value) throws IOException {
        var out = new ByteWriter();
        out.writeLong(value);
        put(key, out);
    }

    void delete(byte[] key) throws IOException {
        call(() -> changes.delete(key));
    }

    void deleteRange(byte[] from, byte[] to) throws IOException {
        call(() -> changes.deleteRange(from, to));
    }

    long bytes() {
        return changes.getDataSize();
    }

    /** Applies the changes, and begins anew. */
    void write() throws IOException {
        call(() -> database.write(changes));
        changes.clear();
    }

    @Override
    public void close() {
        changes.close();
    }

    private void call(Call call) throws IOException {
        try {
            call.run();
        } catch (RocksDBException e) {
            throw database.failure(e);
        }
    }

    private interface Call {
        void run() throws RocksDBException;
    }
}
