package dev.tallybird.jdbc;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.store.OnlineReader;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a store that may not exist yet, or may be deleted and created again. */
final class JdbcReader implements OnlineReader {
    // The state comes first, as the row numbered 0.
    private static final String READ = """
            select trimmed_to, committed_at, 0::bigint as number, 0::bigint as batch, ''::bytea, ''::bytea from (%s) state
            union all
            select null, null, wanted.number, found.*
            from unnest(?::bytea[], ?::bytea[]) with ordinality wanted (head, digest, number),
                lateral (
                    select batch, earlier, value from tallybird_cells
                    where store = ? and head = wanted.head and digest = wanted.digest
                    offset 0) found
            order by number, batch""".formatted(StoreState.QUERY);

    private final Database database;
    private final Catalog catalog;
    /** The id of the store whose schema was last found to be right. */
    private volatile @Nullable Long accepted;

    JdbcReader(Database database, Catalog catalog) {
        this.database = database;
        this.catalog = catalog;
    }

    @Override
    public Snapshot read(List<byte[]> keys) throws IOException {
        List<StoredKey> stored = keys.stream().map(StoredKey::of).toList();
        byte[][] heads = stored.stream().map(StoredKey::head).toArray(byte[][]::new);
        byte[][] digests = stored.stream().map(StoredKey::digest).toArray(byte[][]::new);
        return database.repeatable(session -> fromStore(session, id -> {
                    var found = new Found(keys);
                    session.query(READ, found::add, id, heads, digests, id);
                    return found.snapshot();
                })
                .orElseGet(() -> nothing(keys.size())));
    }

    @Override
    public Snapshot scan(KeyBounds bounds) throws IOException {
        return database.keeping(session -> {
            session.beginSnapshot();
            Optional<Snapshot> snapshot = fromStore(session, id -> {
                List<StoreState> states = session.query(StoreState.QUERY, StoreState::of, id);
                if (states.isEmpty()) {
                    return Optional.empty();
                }
                var cells = new ScanCursor(
                        database, session, id, bounds, states.get(0).firstKept());
                return Optional.of(states.get(0).with(List.of(bounds.restrict(cells))));
            });
            if (snapshot.isEmpty()) {
                session.endSnapshot();
                database.giveBack(session);
            }
            return snapshot.orElseGet(() -> nothing(1));
        });
    }

    @Override
    public void close() {
        database.close();
    }

    /** Fetches from the store that was there last time, and only if that is gone looks for one by name. */
    private Optional<Snapshot> fromStore(Session session, Fetch fetch) throws SQLException {
        Long id = accepted;
        Optional<Snapshot> snapshot = id == null ? Optional.empty() : fetch.from(id);
        if (snapshot.isPresent()) {
            return snapshot;
        }
        id = catalog.find(session).orElse(null);
        accepted = id;
        return id == null ? Optional.empty() : fetch.from(id);
    }

    private static Snapshot nothing(int cursors) {
        return StoreState.ABSENT.with(Collections.nCopies(cursors, CellCursor.empty()));
    }

    private interface Fetch {
        /** Returns nothing if no store has the id. */
        Optional<Snapshot> from(long id) throws SQLException;
    }

    /** Sorts the rows of a read to their keys. */
    private static final class Found {
        private final List<byte[]> keys;
        private final List<List<RowCursor.Row>> rows = new ArrayList<>();
        private @Nullable StoreState state;

        Found(List<byte[]> keys) {
            this.keys = keys;
            keys.forEach(key -> rows.add(new ArrayList<>()));
        }

        boolean add(ResultSet row) throws SQLException {
            int index = (int) row.getLong(3) - 1;
            long batch = row.getLong(4);
            if (index < 0) {
                state = StoreState.of(row);
            } else if (state != null && batch >= state.firstKept()) {
                rows.get(index).add(new RowCursor.Row(keys.get(index), batch, row.getBytes(5), row.getBytes(6)));
            }
            return true;
        }

        Optional<Snapshot> snapshot() {
            return Optional.ofNullable(state)
                    .map(known -> known.with(rows.stream().map(RowCursor::over).toList()));
        }
    }
}
