package dev.tallybird.jdbc;

import dev.tallybird.cell.KeyBounds;
import java.io.UncheckedIOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Streams the rows whose heads lie within some bounds. It owns a session that is in a snapshot. */
final class ScanCursor extends RowCursor {
    private static final int ROWS_PER_FETCH = 1024;

    // The index gives the heads in order, and the server sorts the rows of each. A fetch is counted in rows, so to
    // bound it in
    // bytes a large row only gives its address, and is fetched alone.
    static final String ROWS = """
            select head, batch, case when small then tail end, case when small then earlier end,
                case when small then value end, case when not small then ctid::text end
            from tallybird_cells,
                lateral (select octet_length(tail) + octet_length(earlier) + octet_length(value) <= 16384 as small) size
            where store = ? and head >= ? and head <= ? and batch >= ?
            order by head, tail, batch""";

    private static final String LARGE_ROW =
            "select head, batch, tail, earlier, value from tallybird_cells where ctid = ?::tid";

    private final Database database;
    private final Session session;
    private final PreparedStatement statement;
    private final ResultSet rows;
    private boolean closed;

    ScanCursor(Database database, Session session, long store, KeyBounds bounds, long firstKept) throws SQLException {
        this.database = database;
        this.session = session;
        byte[] to = bounds.to();
        byte[] lastHead = to == null ? StoredKey.beyondAll() : StoredKey.of(to).head();
        this.statement =
                session.prepare(ROWS, store, StoredKey.of(bounds.from()).head(), lastHead, firstKept);
        statement.setFetchSize(ROWS_PER_FETCH);
        this.rows = statement.executeQuery();
    }

    @Override
    @Nullable
    Row nextRow() {
        try {
            if (!rows.next()) {
                return null;
            }
            String address = rows.getString(6);
            return address == null
                    ? rowOf(rows)
                    : session.query(LARGE_ROW, ScanCursor::rowOf, address).get(0);
        } catch (SQLException e) {
            closed = true;
            database.discard(session);
            throw new UncheckedIOException(database.failure(e));
        }
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            statement.close();
            session.endSnapshot();
            database.giveBack(session);
        } catch (SQLException e) {
            // All that was read stands.
            database.discard(session);
        }
    }

    private static Row rowOf(ResultSet row) throws SQLException {
        return new Row(
                StoredKey.join(row.getBytes(1), row.getBytes(3)), row.getLong(2), row.getBytes(4), row.getBytes(5));
    }
}
