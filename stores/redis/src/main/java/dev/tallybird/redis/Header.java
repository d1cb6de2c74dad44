package dev.tallybird.redis;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import org.jspecify.annotations.Nullable;

/**
 * What a reader must learn in the same step as a shard's cells.
 *
 * @param fingerprint the {@link Descriptor}'s
 * @param firstKept the first batch that is not trimmed, or {@link #NEVER}
 * @param committedAt the time of the latest commit in milliseconds, or {@link #NEVER}
 */
record Header(long fingerprint, long firstKept, long committedAt) {
    static final byte[] FIELD = {'h'};
    static final long NEVER = Long.MIN_VALUE;

    static Header blank(long fingerprint) {
        return new Header(fingerprint, NEVER, NEVER);
    }

    /** A shard that has no header is a blank one of the expected store. */
    static Header parse(@Nullable Object reply, long expected) {
        if (reply == null) {
            return blank(expected);
        }
        var in = new ByteReader(Replies.bytes(reply));
        return new Header(in.readLong(), in.readLong(), in.readLong());
    }

    Header requireOf(long expected, Place place) {
        if (fingerprint != expected) {
            throw new TallybirdException(
                    "the Redis store at " + place
                            + " has a shard with another schema or shard count. Delete all of the store's keys, or use another name");
        }
        return this;
    }

    /** The later trim and the later commit of two shards. */
    Header latest(Header other) {
        return new Header(fingerprint, Math.max(firstKept, other.firstKept), Math.max(committedAt, other.committedAt));
    }

    byte[] toBytes() {
        var out = new ByteWriter();
        out.writeLong(fingerprint);
        out.writeLong(firstKept);
        out.writeLong(committedAt);
        return out.toByteArray();
    }
}
