package dev.tallybird.storm.internal.topology;

import dev.tallybird.source.Chunk;
import dev.tallybird.source.Log;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One reader for all the spout tasks of a source on the embedded cluster. Readers of their own could each give a
 * rotated file another name, and so count it twice. Thread-safe.
 */
final class SharedLog {
    private @Nullable LogReader reader;
    private int users;

    synchronized LogReader open(Log<?> log) throws IOException {
        if (reader == null) {
            reader = log.openReader();
        }
        users++;
        return new Turns(reader);
    }

    private final class Turns implements LogReader {
        private final LogReader shared;

        Turns(LogReader shared) {
            this.shared = shared;
        }

        @Override
        public List<String> partitions(Map<String, Position> known) throws IOException {
            synchronized (SharedLog.this) {
                return shared.partitions(known);
            }
        }

        @Override
        public Optional<Chunk> read(String partition, Position from, Limit limit) throws IOException {
            synchronized (SharedLog.this) {
                return shared.read(partition, from, limit);
            }
        }

        @Override
        public boolean isFetching(String partition, Position from) {
            synchronized (SharedLog.this) {
                return shared.isFetching(partition, from);
            }
        }

        @Override
        public long knownEnd(String partition) {
            synchronized (SharedLog.this) {
                return shared.knownEnd(partition);
            }
        }

        @Override
        public void release(String partition, Position position) throws IOException {
            synchronized (SharedLog.this) {
                shared.release(partition, position);
            }
        }

        @Override
        public void close() throws IOException {
            synchronized (SharedLog.this) {
                if (--users == 0) {
                    reader = null;
                    shared.close();
                }
            }
        }
    }
}
