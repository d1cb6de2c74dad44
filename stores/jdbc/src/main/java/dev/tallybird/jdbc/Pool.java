package dev.tallybird.jdbc;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The connections to one server, which all the tasks, readers and stores of a process share while any of them is open. */
final class Pool {
    static final int SIZE = 8;

    private static final long WATCH_NANOS = 250_000_000;
    private static final Map<Server, Pool> OPEN = new HashMap<>();

    /** One is held for each statement, so that no more than {@link #SIZE} connections are needed. */
    final Semaphore turns = new Semaphore(SIZE, true);

    private final Server server;
    private final Deque<Session> idle = new ArrayDeque<>();
    private final Set<Session> sessions = ConcurrentHashMap.newKeySet();
    private int users;
    private volatile boolean closed;

    private Pool(Server server) {
        this.server = server;
    }

    static Pool join(Server server) {
        synchronized (OPEN) {
            Pool pool = OPEN.computeIfAbsent(server, Pool::new);
            if (pool.users++ == 0) {
                var watchdog = new Thread(pool::watch, "tallybird-jdbc-watchdog");
                watchdog.setDaemon(true);
                watchdog.start();
            }
            return pool;
        }
    }

    void leave() {
        synchronized (OPEN) {
            if (--users > 0) {
                return;
            }
            OPEN.remove(server);
            closed = true;
        }
        dropIdle();
    }

    synchronized @Nullable Session takeIdle() {
        return idle.poll();
    }

    Session connect() throws SQLException {
        Session session = Session.open(server);
        sessions.add(session);
        return session;
    }

    void giveBack(Session session) {
        synchronized (this) {
            if (!closed && idle.size() < SIZE) {
                idle.push(session);
                return;
            }
        }
        discard(session);
    }

    void discard(Session session) {
        sessions.remove(session);
        session.close();
    }

    void dropIdle() {
        List<Session> dropped;
        synchronized (this) {
            dropped = new ArrayList<>(idle);
            idle.clear();
        }
        dropped.forEach(this::discard);
    }

    private void watch() {
        while (!closed || turns.availablePermits() < SIZE) {
            LockSupport.parkNanos(WATCH_NANOS);
            sessions.forEach(Session::cutIfOverdue);
        }
    }
}
