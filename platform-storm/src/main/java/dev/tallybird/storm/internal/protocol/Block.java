package dev.tallybird.storm.internal.protocol;

import dev.tallybird.source.Position;
import dev.tallybird.target.SourcePartition;
import java.util.List;

/**
 * Some of the cells that one execution of a chunk made for one shard. Every shard gets a last block, even an empty one,
 * whose index says how many came before.
 *
 * @param execution tells this run of the chunk from any replay, whose blocks may be cut differently
 * @param patienceMillis how long the summer may gather more before it commits this
 * @param counts the chunk's events, on one block for each destination
 * @param skips the reasons of the chunk's halts that were skipped
 */
@SuppressWarnings("ArrayRecordComponent") // Blocks are never compared, and are too large to copy.
public record Block(
        int shard,
        SourcePartition partition,
        Position from,
        Position to,
        long execution,
        int index,
        boolean last,
        int patienceMillis,
        Counts counts,
        List<String> skips,
        byte[] cells) {}
