package dev.tallybird.jdbc;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicInteger;

/** The server of all the tests that do it no harm. It ends with the JVM. */
final class SharedServer {
    static final PostgresServer SERVER = start();

    private static final AtomicInteger STORES = new AtomicInteger();

    private SharedServer() {}

    static String newName() {
        return "store " + STORES.incrementAndGet();
    }

    private static PostgresServer start() {
        try {
            return PostgresServer.start("fsync=off");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
