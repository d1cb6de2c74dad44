package dev.tallybird.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

/** One shard's Redis keys. They share a hash tag, so one transaction can change them all. */
final class ShardKeys {
    private final String prefix;

    /** A hash of the token and the positions. Commits watch it. */
    final byte[] control;

    /** A hash of the {@link Header} and the {@link Fields} of every key, so that one command reads both. */
    final byte[] cells;

    /** A sorted set of the keys, for scans. */
    final byte[] index;

    /** A hash of the queued entries. */
    final byte[] outbox;

    ShardKeys(String prefix) {
        this.prefix = prefix;
        this.control = key("control");
        this.cells = key("cells");
        this.index = key("index");
        this.outbox = key("outbox");
    }

    byte[] key(String part) {
        return (prefix + part).getBytes(UTF_8);
    }
}
