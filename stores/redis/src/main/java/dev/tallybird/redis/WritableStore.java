package dev.tallybird.redis;

import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol;

/** Connections to a store that exists, and has the writer's schema and shard count. */
final class WritableStore implements Closeable {
    final Nodes nodes;
    final Place place;
    final StoreSchema<?, ?> schema;
    final List<ShardKeys> shards;
    private final Descriptor descriptor;
    private final long fingerprint;

    private WritableStore(Nodes nodes, Place place, StoreSchema<?, ?> schema, int shardCount) {
        this.nodes = nodes;
        this.place = place;
        this.schema = schema;
        this.shards = place.shards(shardCount);
        this.descriptor = new Descriptor(shardCount, schema.signature());
        this.fingerprint = descriptor.fingerprint();
    }

    static WritableStore open(Nodes nodes, Place place, StoreSchema<?, ?> schema, int shardCount) throws IOException {
        var store = new WritableStore(nodes, place, schema, shardCount);
        try {
            Optional<Descriptor> stored = Descriptor.fetch(nodes, place);
            stored.ifPresent(store::check);
            store.checkShards();
            if (stored.isEmpty()) {
                store.create();
            }
            return store;
        } catch (IOException | RuntimeException e) {
            nodes.close();
            throw e;
        }
    }

    /** Writes the descriptor again if the server has lost it. */
    void restore() throws IOException {
        Optional<Descriptor> stored = Descriptor.fetch(nodes, place);
        stored.ifPresent(this::check);
        if (stored.isEmpty()) {
            create();
        }
    }

    Header header(@Nullable Object reply) {
        return Header.parse(reply, fingerprint).requireOf(fingerprint, place);
    }

    @Override
    public void close() throws IOException {
        nodes.close();
    }

    /** This meets every node, and so refuses one that evicts before anything is written. */
    private void checkShards() throws IOException {
        nodes.ask(shards.stream()
                        .map(shard ->
                                Command.on(Protocol.Command.HGET, shard.cells).add(Header.FIELD))
                        .toList())
                .forEach(this::header);
    }

    private void create() throws IOException {
        Object winner = nodes.ask(Command.on(Protocol.Command.SET, place.descriptor())
                .add(descriptor.toBytes())
                .add("NX")
                .add("GET"));
        if (winner != null) {
            check(Descriptor.parse(Replies.bytes(winner), place));
        }
        byte[] blank = Header.blank(fingerprint).toBytes();
        nodes.ask(shards.stream()
                .map(shard -> Command.on(Protocol.Command.HSETNX, shard.cells)
                        .add(Header.FIELD)
                        .add(blank))
                .toList());
    }

    private void check(Descriptor stored) {
        schema.requireSignature(stored.signature(), place.toString());
        if (stored.shards() != shards.size()) {
            throw new TallybirdException("the Redis store at " + place + " has " + stored.shards() + " shards, not "
                    + shards.size() + ". Use withShards(" + stored.shards() + "), or another name");
        }
    }
}
