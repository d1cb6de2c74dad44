package dev.tallybird.files;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.source.Position;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.target.SourcePartition;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;

/** The online side of a file sink. */
record LiveTarget(String directory, Packing packing) implements OnlineTarget {
    @Override
    public int shards() {
        return 1;
    }

    @Override
    public boolean isEmbedded() {
        return true;
    }

    @Override
    public Ledger open() throws IOException {
        packing.claim(Path.of(directory));
        LiveFile file = LiveFile.acquire(Path.of(directory), packing);
        return new Ledger() {
            private boolean closed;

            @Override
            public long token(int shard) throws IOException {
                return checkpoint(shard).token();
            }

            @Override
            public Checkpoint checkpoint(int shard) throws IOException {
                return file(shard).checkpoint();
            }

            @Override
            public OptionalLong commit(int shard, long token, Map<SourcePartition, Position> advanced, CellCursor cells)
                    throws IOException {
                var bytes = new ByteArrayOutputStream();
                var records = new RecordWriter(packing, bytes);
                while (cells.advance()) {
                    records.append(cells);
                }
                records.flush();
                return file(shard).commit(token, advanced, bytes.toByteArray());
            }

            @Override
            public void close() throws IOException {
                if (!closed) {
                    closed = true;
                    file.release();
                }
            }

            private LiveFile file(int shard) {
                Objects.checkIndex(shard, shards());
                if (closed) {
                    throw new IllegalStateException("the ledger of " + directory + " is closed");
                }
                return file;
            }
        };
    }
}
