package dev.tallybird.rocksdb;

import dev.tallybird.TallybirdException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicLong;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.CompressionType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Logger;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WALRecoveryMode;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** An open RocksDB, tuned to hold pages, with the native objects that must live as long. */
final class Database implements AutoCloseable {
    private static final long WRITE_BUFFER_BYTES = 32 << 20;
    private static final long CACHE_BYTES = 32 << 20;

    private final Path directory;
    private final Deque<AbstractNativeReference> owned = new ArrayDeque<>();
    private final WriteOptions writeOptions;
    private final RocksDB rocks;
    private final AtomicLong synced = new AtomicLong(-1);

    /** How to open the database. */
    enum Mode {
        CREATE,
        WRITE,
        /** As a secondary instance, which takes no lock and changes no file. */
        FOLLOW
    }

    Database(Path directory, Mode mode) throws IOException {
        NativeLibrary.load();
        this.directory = directory;
        this.writeOptions = own(new WriteOptions());
        String path = folder(directory).toString();
        Options options = options().setCreateIfMissing(mode == Mode.CREATE);
        try {
            // With a logger of its own, a secondary instance never uses the folder that it is given for its log.
            this.rocks = own(
                    mode == Mode.FOLLOW
                            ? RocksDB.openAsSecondary(options.setLogger(own(new Silence())), path, path)
                            : RocksDB.open(options, path));
        } catch (RocksDBException e) {
            close();
            if (String.valueOf(e.getMessage()).contains("While lock file")) {
                throw new TallybirdException(
                        "another process is writing the store at " + directory + ". Stop it, or use another location",
                        e);
            }
            throw failure(e);
        }
    }

    /** RocksDB deletes files whose names look like its own, so it gets a folder to itself. */
    static Path folder(Path directory) {
        return directory.resolve("rocksdb");
    }

    static TallybirdException damaged(Path directory, String reason) {
        return new TallybirdException("the store at " + directory + " is damaged: " + reason);
    }

    Path directory() {
        return directory;
    }

    /** The contents at this moment. Must be closed before the database, and before {@link #catchUp}. */
    View view() {
        return new View(this, rocks.newIterator());
    }

    Batch batch() {
        return new Batch(this);
    }

    void write(WriteBatch batch) throws RocksDBException {
        rocks.write(writeOptions, batch);
    }

    /** Grows with every write. */
    long sequence() {
        return rocks.getLatestSequenceNumber();
    }

    /** Returns once the writes up to a {@link #sequence} are on the disk. */
    void syncTo(long wanted) throws IOException {
        if (synced.get() < wanted) {
            long reached = sequence();
            try {
                rocks.syncWal();
            } catch (RocksDBException e) {
                throw failure(e);
            }
            synced.accumulateAndGet(reached, Math::max);
        }
    }

    void catchUp() throws IOException {
        try {
            rocks.tryCatchUpWithPrimary();
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    IOException failure(RocksDBException cause) {
        return new IOException("the store at " + directory + " failed: " + cause.getMessage(), cause);
    }

    @Override
    public void close() {
        while (!owned.isEmpty()) {
            owned.pop().close();
        }
    }

    private Options options() {
        var tables = new BlockBasedTableConfig().setBlockCache(own(new LRUCache(CACHE_BYTES, 2)));
        return own(new Options())
                .setTableFormatConfig(tables)
                .setCompressionType(CompressionType.NO_COMPRESSION)
                .setWriteBufferSize(WRITE_BUFFER_BYTES)
                .setMaxWriteBufferNumber(4)
                // After a power failure, keep the commits up to the first that was lost, and none after it.
                .setWalRecoveryMode(WALRecoveryMode.PointInTimeRecovery)
                // A follower keeps every table open, so that the writer may delete them.
                .setMaxOpenFiles(-1)
                .setMaxFileOpeningThreads(1)
                .setAllowFAllocate(false)
                .setMaxManifestFileSize(4 << 20)
                .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
                .setKeepLogFileNum(2)
                .setMaxLogFileSize(1 << 20)
                .setStatsDumpPeriodSec(0)
                .setStatsPersistPeriodSec(0);
    }

    private <T extends AbstractNativeReference> T own(T resource) {
        owned.push(resource);
        return resource;
    }

    private static final class Silence extends Logger {
        Silence() {
            super(InfoLogLevel.HEADER_LEVEL);
        }

        @Override
        protected void log(InfoLogLevel level, String message) {}
    }
}
