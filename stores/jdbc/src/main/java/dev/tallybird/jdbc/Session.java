package dev.tallybird.jdbc;

import static java.util.Objects.requireNonNull;

import dev.tallybird.TallybirdException;
import dev.tallybird.jdbc.internal.WatchedSockets;
import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** One connection, on which each statement is a transaction. One thread uses it at a time, and another may cut it. */
final class Session {
    private static final int OLDEST_VERSION = 13;
    private static final long NEVER = Long.MAX_VALUE;
    private static final long ORIGIN = System.nanoTime();
    private static final String LOCK_NOT_AVAILABLE = "55P03";
    private static final String WRITE_MARK = "/* tallybird write */ ";

    // Every statement has one good plan, along a primary key. Statistics from when a table was small must not undo it.
    private static final String CONFIGURE = """
            select set_config(name, value, false) from (values
                ('statement_timeout', ?), ('lock_timeout', ?), ('idle_in_transaction_session_timeout', '1h'),
                ('default_transaction_isolation', 'read committed'),
                ('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on')),
                ('enable_seqscan', 'off'), ('enable_bitmapscan', 'off'), ('enable_sort', 'off'),
                ('enable_incremental_sort', 'on'), ('plan_cache_mode', 'force_generic_plan'), ('jit', 'off'),
                ('max_parallel_workers_per_gather', '0')) settings (name, value)""";

    // A write holds its locks until the server reads the message that follows it. If the client froze just there, the
    // session
    // is neither running nor idle, and none of the server's own time-outs ends it.
    private static final String END_FROZEN_WRITERS = """
            select pg_terminate_backend(pid) from pg_stat_activity
            where usename = session_user and datname = current_database() and starts_with(query, ?)
                and state = 'active' and wait_event = 'ClientRead'
                and xact_start < clock_timestamp() - current_setting('lock_timeout')::interval""";

    private final Connection connection;
    private final @Nullable Socket socket;
    private final long patienceMillis;
    private volatile long deadline = NEVER;
    private volatile boolean overdue;

    private Session(Connection connection, @Nullable Socket socket, long patienceMillis) {
        this.connection = connection;
        this.socket = socket;
        this.patienceMillis = patienceMillis;
    }

    static Session open(Server server) throws SQLException {
        Connection connection = requireNonNull(new Driver().connect(server.url(), server.properties()));
        var session = new Session(connection, WatchedSockets.take(), server.patienceMillis());
        try {
            int version = connection.getMetaData().getDatabaseMajorVersion();
            if (version < OLDEST_VERSION) {
                throw new TallybirdException(
                        server + " is PostgreSQL " + version + ", and a store needs " + OLDEST_VERSION + " or later");
            }
            session.query(
                    CONFIGURE, row -> true, Long.toString(server.timeoutMillis()), Long.toString(server.lockMillis()));
            return session;
        } catch (SQLException | RuntimeException e) {
            session.close();
            throw e;
        }
    }

    /** Runs a statement in one round trip, and returns what {@code mapper} makes of its rows. */
    <T> List<T> query(String sql, RowMapper<T> mapper, Object... parameters) throws SQLException {
        deadline = System.nanoTime() - ORIGIN + TimeUnit.MILLISECONDS.toNanos(patienceMillis);
        try (PreparedStatement statement = prepare(sql, parameters)) {
            var results = new ArrayList<T>();
            if (statement.execute()) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    results.add(mapper.map(rows));
                }
            }
            return results;
        } catch (SQLException e) {
            throw overdue
                    ? new SQLTimeoutException("the server gave no answer in " + patienceMillis + " ms", "08006", e)
                    : e;
        } finally {
            deadline = NEVER;
        }
    }

    /** Runs a statement that takes locks. If a frozen writer keeps it waiting, it fails, and clears the way for the next. */
    <T> List<T> write(String sql, RowMapper<T> mapper, Object... parameters) throws SQLException {
        try {
            return query(WRITE_MARK + sql, mapper, parameters);
        } catch (SQLException e) {
            if (LOCK_NOT_AVAILABLE.equals(e.getSQLState())) {
                query(END_FROZEN_WRITERS, row -> true, WRITE_MARK);
            }
            throw e;
        }
    }

    PreparedStatement prepare(String sql, Object... parameters) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
        return statement;
    }

    /** Lets the statements up to {@link #endSnapshot} see one state of the database, and fetch their rows bit by bit. */
    void beginSnapshot() throws SQLException {
        connection.setAutoCommit(false);
        query("set transaction isolation level repeatable read, read only", row -> true);
        // The server counts a cursor's time from its first fetch, and a scan may be long. The socket's time-out still
        // applies.
        query("set local statement_timeout = 0", row -> true);
    }

    void endSnapshot() throws SQLException {
        connection.setAutoCommit(true);
    }

    void cutIfOverdue() {
        if (System.nanoTime() - ORIGIN > deadline) {
            overdue = true;
            cut();
        }
    }

    /** Ends the connection without a word, which never blocks. */
    void cut() {
        try (Socket plain = socket) {
            // Under a socket factory of the user's, the driver alone has the socket.
            if (plain == null) {
                connection.abort(Runnable::run);
            }
        } catch (IOException | SQLException e) {
            // It is closed all the same.
        }
    }

    void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            cut();
        }
    }

    interface RowMapper<T> {
        T map(ResultSet row) throws SQLException;
    }
}
