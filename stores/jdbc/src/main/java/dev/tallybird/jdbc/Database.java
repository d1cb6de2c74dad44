package dev.tallybird.jdbc;

import dev.tallybird.TallybirdException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

/** One user's share of a {@link Pool}. It decides what is tried again, and what a failure is called. Thread-safe. */
final class Database implements Closeable {
    /** SQL states of a lost connection, and of a server that ended it. */
    private static final Pattern BROKEN = Pattern.compile("08...|57P..");
    /** States that no retry mends: a refused login, no such database or schema, a missing right or table. */
    private static final Pattern MISCONFIGURED = Pattern.compile("08004|28...|3D000|3F000|42...");

    private final Server server;
    private final String location;
    private final Pool pool;
    private final AtomicBoolean closed = new AtomicBoolean();

    Database(Server server, String location) {
        this.server = server;
        this.location = location;
        this.pool = Pool.join(server);
    }

    String location() {
        return location;
    }

    /** Does work that must not happen twice. */
    <T> T once(Work<T> work) throws IOException {
        return inTurn(work, false);
    }

    /** Does work that may happen twice, as it does if a connection broke while it lay idle. */
    <T> T repeatable(Work<T> work) throws IOException {
        return inTurn(work, true);
    }

    /**
     * Like {@link #repeatable}, but the result keeps the session until it is {@linkplain #giveBack given back}. It takes no turn, since
     * the caller may read more while it holds one.
     */
    <T> T keeping(Work<T> work) throws IOException {
        return run(work, true);
    }

    void giveBack(Session session) {
        pool.giveBack(session);
    }

    void discard(Session session) {
        pool.discard(session);
    }

    /**
     * The exception for a failure that may pass.
     *
     * @throws TallybirdException if it will not
     */
    IOException failure(SQLException cause) {
        String message = "cannot use the PostgreSQL store at " + location + ": "
                + String.valueOf(cause.getMessage()).replaceAll("\\s*\\n\\s*", " ");
        if (hasState(cause, MISCONFIGURED)) {
            throw new TallybirdException(message, cause);
        }
        return new IOException(message, cause);
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            pool.leave();
        }
    }

    private <T> T inTurn(Work<T> work, boolean repeatable) throws IOException {
        try {
            if (!pool.turns.tryAcquire(server.patienceMillis(), TimeUnit.MILLISECONDS)) {
                throw new IOException("cannot use the PostgreSQL store at " + location + ": all " + Pool.SIZE
                        + " connections stayed busy for " + server.patienceMillis() + " ms");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for a connection to " + server);
        }
        try {
            return run(
                    session -> {
                        T result = work.run(session);
                        pool.giveBack(session);
                        return result;
                    },
                    repeatable);
        } finally {
            pool.turns.release();
        }
    }

    private <T> T run(Work<T> work, boolean repeatable) throws IOException {
        if (closed.get()) {
            throw new IllegalStateException("the store at " + location + " is closed");
        }
        try {
            Session idle = pool.takeIdle();
            if (idle != null) {
                try {
                    return attempt(work, idle);
                } catch (SQLException e) {
                    boolean timedOut =
                            e instanceof SQLTimeoutException || e.getCause() instanceof SocketTimeoutException;
                    if (!repeatable || timedOut || !hasState(e, BROKEN)) {
                        throw e;
                    }
                }
            }
            return attempt(work, pool.connect());
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private <T> T attempt(Work<T> work, Session session) throws SQLException {
        try {
            return work.run(session);
        } catch (SQLException | RuntimeException | Error e) {
            pool.discard(session);
            if (e instanceof SQLException failure && hasState(failure, BROKEN)) {
                // What broke this one has most likely broken the others.
                pool.dropIdle();
            }
            throw e;
        }
    }

    private static boolean hasState(SQLException failure, Pattern states) {
        return states.matcher(Objects.requireNonNullElse(failure.getSQLState(), ""))
                .matches();
    }

    interface Work<T> {
        T run(Session session) throws SQLException;
    }
}
