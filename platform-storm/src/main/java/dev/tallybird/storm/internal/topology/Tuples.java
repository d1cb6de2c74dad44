package dev.tallybird.storm.internal.topology;

import dev.tallybird.source.Chunk;
import dev.tallybird.source.Position;
import dev.tallybird.storm.internal.protocol.Block;
import dev.tallybird.storm.internal.protocol.Counts;
import dev.tallybird.storm.internal.protocol.Flight;
import dev.tallybird.target.SourcePartition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Chunks and blocks as tuples of plain values, which Storm can send between workers with nothing registered. */
final class Tuples {
    static final String CHUNKS = "chunks";
    static final String TICKS = "ticks";
    static final Fields CHUNK_FIELDS =
            new Fields("partition", "from", "fromMark", "to", "toMark", "patience", "skips", "payload", "atHead");
    static final Fields BLOCK_FIELDS = new Fields(
            "partition",
            "from",
            "fromMark",
            "to",
            "toMark",
            "patience",
            "skips",
            "payload",
            "source",
            "shard",
            "execution",
            "index",
            "last",
            "events",
            "late",
            "cells",
            "counters");

    private Tuples() {}

    static String blocksFor(int destination) {
        return "blocks-" + destination;
    }

    static Values of(Chunk chunk, Flight flight) {
        return new Values(
                chunk.partition(),
                chunk.from().offset(),
                chunk.from().mark(),
                chunk.to().offset(),
                chunk.to().mark(),
                flight.patienceMillis(),
                new ArrayList<>(flight.skips()),
                chunk.payload(),
                chunk.atHead());
    }

    static Chunk toChunk(Tuple tuple) {
        return new Chunk(
                tuple.getStringByField("partition"),
                position(tuple, "from", "fromMark"),
                position(tuple, "to", "toMark"),
                tuple.getBooleanByField("atHead"),
                tuple.getBinaryByField("payload"));
    }

    static int patienceOf(Tuple tuple) {
        return tuple.getIntegerByField("patience");
    }

    @SuppressWarnings("unchecked") // The field holds what either of the of methods put there.
    static List<String> skipsOf(Tuple tuple) {
        return (List<String>) tuple.getValueByField("skips");
    }

    static Values of(Block block) {
        return new Values(
                block.partition().partition(),
                block.from().offset(),
                block.from().mark(),
                block.to().offset(),
                block.to().mark(),
                block.patienceMillis(),
                new ArrayList<>(block.skips()),
                block.cells(),
                block.partition().source(),
                block.shard(),
                block.execution(),
                block.index(),
                block.last(),
                block.counts().events(),
                block.counts().late(),
                block.counts().cells(),
                new HashMap<>(block.counts().counters()));
    }

    static Block toBlock(Tuple tuple) {
        return new Block(
                tuple.getIntegerByField("shard"),
                new SourcePartition(tuple.getStringByField("source"), tuple.getStringByField("partition")),
                position(tuple, "from", "fromMark"),
                position(tuple, "to", "toMark"),
                tuple.getLongByField("execution"),
                tuple.getIntegerByField("index"),
                tuple.getBooleanByField("last"),
                patienceOf(tuple),
                new Counts(
                        tuple.getLongByField("events"),
                        tuple.getLongByField("late"),
                        tuple.getLongByField("cells"),
                        countersOf(tuple)),
                skipsOf(tuple),
                tuple.getBinaryByField("payload"));
    }

    @SuppressWarnings("unchecked") // The field holds what of(Block) put there.
    private static Map<String, Long> countersOf(Tuple tuple) {
        return (Map<String, Long>) tuple.getValueByField("counters");
    }

    private static Position position(Tuple tuple, String offset, String mark) {
        return new Position(tuple.getLongByField(offset), tuple.getStringByField(mark));
    }
}
