package dev.tallybird.kafka;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.source.Position;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.SourcePartition;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** The stored form of a checkpoint, which the sink's and the archive's format versions cover. */
final class Checkpoints {
    static final Ledger.Checkpoint NONE = new Ledger.Checkpoint(0, Map.of());

    private Checkpoints() {}

    /** The checkpoint after a commit, with a new token. */
    static Ledger.Checkpoint after(Ledger.Checkpoint before, Map<SourcePartition, Position> advanced) {
        var applied = new HashMap<>(before.applied());
        applied.putAll(advanced);
        return new Ledger.Checkpoint(ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE), Map.copyOf(applied));
    }

    static void write(Ledger.Checkpoint checkpoint, ByteWriter out) {
        out.writeFixedLong(checkpoint.token());
        out.writeLong(checkpoint.applied().size());
        checkpoint.applied().forEach((partition, position) -> {
            out.writeString(partition.source());
            out.writeString(partition.partition());
            out.writeLong(position.offset());
            out.writeString(position.mark());
        });
    }

    static Ledger.Checkpoint read(ByteReader in) {
        long token = in.readFixedLong();
        var applied = new HashMap<SourcePartition, Position>();
        for (int left = in.readCount(); left > 0; left--) {
            applied.put(
                    new SourcePartition(in.readString(), in.readString()),
                    new Position(in.readLong(), in.readString()));
        }
        return new Ledger.Checkpoint(token, Map.copyOf(applied));
    }
}
