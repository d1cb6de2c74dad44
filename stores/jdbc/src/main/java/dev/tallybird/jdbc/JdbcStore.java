package dev.tallybird.jdbc;

import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.store.OnlineReader;
import dev.tallybird.store.OnlineStore;
import dev.tallybird.store.Secret;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.target.Outbox;
import dev.tallybird.time.BatchId;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An online store in a PostgreSQL database, version 13 or later. Any number of processes may write and read it, and stores with
 * different {@linkplain #named names} share a database. The first writer creates the tables.
 *
 * <p>A commit returns once the server has flushed it, so it survives a crash of either side. This is only a description: nothing
 * connects until a job or a client opens it.
 */
public final class JdbcStore implements OnlineStore {
    private static final int DEFAULT_SHARDS = 16;
    private static final int MAX_SHARDS = 1024;
    private static final int MAX_NAME_LENGTH = 200;

    private final Server server;
    private final String name;
    private final int shards;

    private JdbcStore(Server server, String name, int shards) {
        this.server = server;
        this.name = name;
        this.shards = shards;
    }

    /**
     * The store named {@code default} in a database, which must exist.
     *
     * @param url {@code jdbc:postgresql://host[:port][,host…]/database[?setting=value&…]}; no message ever quotes the settings
     */
    public static JdbcStore at(String url) {
        return new JdbcStore(Urls.parse(url), "default", DEFAULT_SHARDS);
    }

    /** Another store in the same database. A name is 1 to 200 printable characters. */
    public JdbcStore named(String storeName) {
        if (storeName.length() > MAX_NAME_LENGTH || !storeName.matches("[^\\p{Cc}\\p{Cs}]+")) {
            throw new TallybirdException(
                    "the name of a store in " + server + " must be 1 to " + MAX_NAME_LENGTH + " printable characters");
        }
        return new JdbcStore(server, storeName, shards);
    }

    /** Logs in as this role. */
    public JdbcStore withUser(String user) {
        return withSetting("user", user);
    }

    /** Logs in with this password. {@link Secret#fromEnvironment} and {@link Secret#fromFile} keep it out of the job. */
    public JdbcStore withPassword(Secret password) {
        return withSetting("password", password);
    }

    /** Sets one of the driver's connection properties, such as {@code sslmode}, over any value in the URL. */
    public JdbcStore withSetting(String property, String value) {
        return new JdbcStore(server.with(property, value), name, shards);
    }

    /** Sets a connection property that must not be shown, such as {@code sslpassword}. */
    public JdbcStore withSetting(String property, Secret value) {
        return new JdbcStore(server.with(property, value), name, shards);
    }

    /**
     * Lets a statement take from a second to a day, instead of 30 seconds. A wait for a lock may take a third of that, and a silent
     * server is given up after one and a half times as long.
     */
    public JdbcStore withTimeout(Duration timeout) {
        if (timeout.compareTo(Duration.ofSeconds(1)) < 0 || timeout.compareTo(Duration.ofDays(1)) > 0) {
            throw new TallybirdException(
                    "the " + describe() + " needs a time-out of 1 second to 1 day, not " + timeout);
        }
        return new JdbcStore(server.withTimeout(timeout), name, shards);
    }

    /**
     * The same place with 1 to 1024 shards instead of 16. The count is fixed when the store is created, and is the most tasks that
     * can share the writing. Readers need not know it.
     */
    public JdbcStore withShards(int count) {
        if (count < 1 || count > MAX_SHARDS) {
            throw new TallybirdException("the " + describe() + " needs 1 to " + MAX_SHARDS + " shards, not " + count);
        }
        return new JdbcStore(server, name, count);
    }

    @Override
    public String describe() {
        return "PostgreSQL store at " + location();
    }

    @Override
    public OnlineTarget target(StoreSchema<?, ?> schema) {
        return new Cells(this, schema);
    }

    @Override
    public Outbox outbox(StoreSchema<?, ?> schema) {
        return new Queues(this, schema);
    }

    @Override
    public OnlineReader openReader(StoreSchema<?, ?> schema) {
        return new JdbcReader(new Database(server, location()), catalog(schema));
    }

    @Override
    public void trim(StoreSchema<?, ?> schema, BatchId firstKept) throws IOException {
        try (OpenStore store = open(schema)) {
            Trim.run(store, firstKept.number());
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JdbcStore store
                && name.equals(store.name)
                && server.place().equals(store.server.place());
    }

    @Override
    public int hashCode() {
        return Objects.hash(server.place(), name);
    }

    @Override
    public String toString() {
        return describe();
    }

    Server server() {
        return server;
    }

    private String location() {
        return server.place() + " named '" + name + "'";
    }

    private Catalog catalog(StoreSchema<?, ?> schema) {
        return new Catalog(name, schema, location());
    }

    private OpenStore open(StoreSchema<?, ?> schema) throws IOException {
        var database = new Database(server, location());
        try {
            return new OpenStore(
                    database, database.repeatable(session -> catalog(schema).create(session, shards)), shards);
        } catch (IOException | RuntimeException e) {
            database.close();
            throw e;
        }
    }

    private record Cells(JdbcStore store, StoreSchema<?, ?> schema) implements OnlineTarget {
        @Override
        public int shards() {
            return store.shards;
        }

        @Override
        public Ledger open() throws IOException {
            return new JdbcLedger(store.open(schema), schema.semigroup(), false);
        }
    }

    private record Queues(JdbcStore store, StoreSchema<?, ?> schema) implements Outbox {
        @Override
        public OnlineTarget intake() {
            return new Intake(store, schema);
        }

        @Override
        public Outbox.Reader openReader() throws IOException {
            return new OutboxReader(store.open(schema));
        }
    }

    private record Intake(JdbcStore store, StoreSchema<?, ?> schema) implements OnlineTarget {
        @Override
        public int shards() {
            return 1;
        }

        @Override
        public Ledger open() throws IOException {
            return new JdbcLedger(store.open(schema), schema.semigroup(), true);
        }
    }
}
