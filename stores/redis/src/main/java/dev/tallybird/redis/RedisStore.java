package dev.tallybird.redis;

import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.store.OnlineReader;
import dev.tallybird.store.OnlineStore;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.target.Outbox;
import dev.tallybird.time.BatchId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An online store in Redis 7 or newer, standalone or Cluster. Any number of processes may write and read it. The server must have
 * {@code maxmemory-policy noeviction}.
 *
 * <p>A restart or a failover may take back a shard's latest commits, values and source positions together, so a topology reads those
 * events again and the sums stay exact. Where operators follow the sum, see {@link #waitingForDisk} and {@link #waitingForReplicas}.
 */
public final class RedisStore implements OnlineStore {
    private static final int DEFAULT_SHARDS = 16;
    private static final int MAX_SHARDS = 1024;

    private final Place place;
    private final Access access;
    private final int shards;
    private final Durability durability;

    private RedisStore(Place place, Access access, int shards, Durability durability) {
        this.place = place;
        this.access = access;
        this.shards = shards;
        this.durability = durability;
    }

    /**
     * The store named {@code default} at {@code redis://[[user]:password@]host[:port][/database]}, or over TLS at {@code rediss://...}.
     * For a Cluster, give any node. Nothing connects until the store is used.
     */
    public static RedisStore at(String uri) {
        RedisUri parsed = RedisUri.parse(uri);
        return new RedisStore(parsed.place(), parsed.access(), DEFAULT_SHARDS, new Durability(false, 0));
    }

    /** Another store on the same server. Each name holds one schema, and any text is a name. */
    public RedisStore named(String name) {
        return new RedisStore(place.named(name), access, shards, durability);
    }

    /**
     * The same place with 1 to 1024 shards instead of 16. The count is fixed when the store is created, and is the most tasks that can
     * share the writing. Readers need not know it.
     */
    public RedisStore withShards(int count) {
        if (count < 1 || count > MAX_SHARDS) {
            throw new TallybirdException("the " + describe() + " needs 1 to " + MAX_SHARDS + " shards, not " + count);
        }
        return new RedisStore(place, access, count, durability);
    }

    /** More nodes of the same Cluster, each {@code host:port}, to ask when the first is down. */
    public RedisStore withOtherNodes(String... nodes) {
        return with(access.withOtherNodes(Arrays.stream(nodes)
                .map(node -> RedisUri.parse("redis://" + node).place().node())
                .toList()));
    }

    /** Signs in as an ACL user instead of the default one. */
    public RedisStore withUser(String user) {
        return with(access.withUser(user));
    }

    /** Signs in with a password that is copied to the workers inside the job. */
    public RedisStore withPassword(String password) {
        return with(access.withPassword(new Password.Given(password)));
    }

    /** Signs in with the value of an environment variable of the process that connects. The job carries only its name. */
    public RedisStore withPasswordFromEnvironment(String variable) {
        return with(access.withPassword(new Password.InEnvironment(variable)));
    }

    /** Signs in with a file's first line, read at each connection on the machine that connects. The job carries only the path. */
    public RedisStore withPasswordFromFile(Path file) {
        return with(access.withPassword(new Password.InFile(file.toString())));
    }

    /** Trusts the certificates in a PEM file instead of the JVM's. The file is read now, so workers need no copy. */
    public RedisStore trusting(Path certificates) {
        if (!access.tls()) {
            throw new TallybirdException("the " + describe() + " does not use TLS; its URI must start with rediss://");
        }
        try {
            String pem = Files.readString(certificates);
            Tls.trusting(pem);
            return with(access.trusting(pem));
        } catch (IOException e) {
            throw new TallybirdException(
                    "cannot read certificates from " + certificates + ": " + TallybirdException.describe(e), e);
        }
    }

    /**
     * Lets nothing that follows the sum depend on a commit until the server has synced it to its append-only file. It needs Redis 7.2.
     * With {@code appendfsync always} there is nothing to wait for.
     */
    public RedisStore waitingForDisk() {
        return new RedisStore(place, access, shards, new Durability(true, durability.replicas()));
    }

    /** Lets nothing that follows the sum depend on a commit until so many replicas have it. */
    public RedisStore waitingForReplicas(int count) {
        if (count < 0) {
            throw new TallybirdException("the " + describe() + " cannot wait for " + count + " replicas");
        }
        return new RedisStore(place, access, shards, new Durability(durability.disk(), count));
    }

    @Override
    public String describe() {
        return "Redis store at " + place;
    }

    @Override
    public OnlineTarget target(StoreSchema<?, ?> schema) {
        return new Target(this, schema, false);
    }

    @Override
    public Outbox outbox(StoreSchema<?, ?> schema) {
        return new Queues(this, schema);
    }

    @Override
    public OnlineReader openReader(StoreSchema<?, ?> schema) {
        return new RedisReader(Nodes.forReading(place, access), place, schema);
    }

    @Override
    public void trim(StoreSchema<?, ?> schema, BatchId firstKept) throws IOException {
        try (WritableStore store = open(schema)) {
            new Trimmer(store).trim(firstKept.number());
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RedisStore store && place.equals(store.place);
    }

    @Override
    public int hashCode() {
        return place.hashCode();
    }

    @Override
    public String toString() {
        return describe();
    }

    private RedisStore with(Access changed) {
        return new RedisStore(place, changed, shards, durability);
    }

    private WritableStore open(StoreSchema<?, ?> schema) throws IOException {
        return WritableStore.open(Nodes.forWriting(place, access), place, schema, shards);
    }

    private record Target(RedisStore store, StoreSchema<?, ?> schema, boolean intake) implements OnlineTarget {
        @Override
        public int shards() {
            return intake ? 1 : store.shards;
        }

        @Override
        public Ledger open() throws IOException {
            return new RedisLedger(store.open(schema), intake, store.durability);
        }
    }

    private record Queues(RedisStore store, StoreSchema<?, ?> schema) implements Outbox {
        @Override
        public OnlineTarget intake() {
            return new Target(store, schema, true);
        }

        @Override
        public Outbox.Reader openReader() throws IOException {
            return new OutboxReader(store.open(schema), store.durability);
        }
    }
}
