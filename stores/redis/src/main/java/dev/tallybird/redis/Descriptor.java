package dev.tallybird.redis;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32C;
import redis.clients.jedis.Protocol;

/** What is fixed when a store is created. The store exists once it does. */
record Descriptor(int shards, Map<String, String> signature) {
    private static final long MAGIC = 0x54414C4C59524453L; // TALLYRDS
    private static final long FORMAT = 1;

    static Optional<Descriptor> fetch(Nodes nodes, Place place) throws IOException {
        Object stored = nodes.ask(Command.on(Protocol.Command.GET, place.descriptor()));
        return stored == null ? Optional.empty() : Optional.of(parse(Replies.bytes(stored), place));
    }

    static Descriptor parse(byte[] bytes, Place place) {
        var in = new ByteReader(bytes);
        if (bytes.length < 2 * Long.BYTES || in.readFixedLong() != MAGIC) {
            throw new TallybirdException(
                    "the Redis store at " + place + " is damaged: its descriptor is something else");
        }
        long format = in.readFixedLong();
        if (format != FORMAT) {
            throw new TallybirdException("cannot read the Redis store at " + place + ": it has format version " + format
                    + ", and this release reads version " + FORMAT);
        }
        int shards = (int) in.readLong();
        var signature = new LinkedHashMap<String, String>();
        for (int left = in.readCount(); left > 0; left--) {
            signature.put(in.readString(), in.readString());
        }
        return new Descriptor(shards, signature);
    }

    byte[] toBytes() {
        var out = new ByteWriter();
        out.writeFixedLong(MAGIC);
        out.writeFixedLong(FORMAT);
        out.writeLong(shards);
        out.writeLong(signature.size());
        signature.forEach((part, id) -> {
            out.writeString(part);
            out.writeString(id);
        });
        return out.toByteArray();
    }

    /** Each shard's {@link Header} repeats it, so that no read or commit needs a round trip for the descriptor. */
    long fingerprint() {
        var checksum = new CRC32C();
        checksum.update(toBytes());
        return checksum.getValue();
    }
}
