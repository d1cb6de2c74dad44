package dev.tallybird.jdbc;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.store.OnlineReader;
import dev.tallybird.time.BatchId;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;

/** What a read learns of the store as a whole. */
record StoreState(Optional<BatchId> trimmedTo, Optional<Instant> committedAt) {
    static final StoreState ABSENT = new StoreState(Optional.empty(), Optional.empty());

    /** One row for the store with an id, or none if it is gone. */
    static final String QUERY = """
            select max(trimmed_to) as trimmed_to, max(committed_at) as committed_at
            from tallybird_shards where store = ? and shard >= 0 having count(*) > 0""";

    static StoreState of(ResultSet row) throws SQLException {
        return new StoreState(
                Optional.ofNullable(row.getObject(1, Long.class)).map(BatchId::new),
                Optional.ofNullable(row.getObject(2, OffsetDateTime.class)).map(OffsetDateTime::toInstant));
    }

    /** Rows of earlier batches may not all have been deleted yet. */
    long firstKept() {
        return trimmedTo.map(BatchId::number).orElse(Long.MIN_VALUE);
    }

    OnlineReader.Snapshot with(List<CellCursor> cells) {
        return new OnlineReader.Snapshot(cells, trimmedTo, committedAt);
    }
}
