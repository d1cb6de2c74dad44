package dev.tallybird.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.IntStream;

/** What makes two stores the same. It holds no secret, so it is what messages show. */
record Place(Node node, int database, String name) implements Serializable {
    Place named(String other) {
        return new Place(node, database, other);
    }

    List<ShardKeys> shards(int count) {
        return IntStream.range(0, count)
                .mapToObj(shard -> keys(Integer.toString(shard)))
                .toList();
    }

    ShardKeys intake() {
        return keys("intake");
    }

    /** It shares the first shard's node, so a node that loses it also loses a shard, whose next commit writes it again. */
    byte[] descriptor() {
        return keys("0").key("descriptor");
    }

    @Override
    public String toString() {
        return node + (database == 0 ? "" : "/" + database) + " named '" + name + "'";
    }

    private ShardKeys keys(String shard) {
        // Escaped, so that no name can end the hash tag or pass for another store's shard.
        return new ShardKeys("tallybird:{" + URLEncoder.encode(name, UTF_8) + ":" + shard + "}:");
    }
}
