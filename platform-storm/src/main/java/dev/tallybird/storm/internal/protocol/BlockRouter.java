package dev.tallybird.storm.internal.protocol;

import static java.util.Objects.requireNonNull;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyRouting;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.source.Position;
import dev.tallybird.target.SourcePartition;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spreads one destination's cells over its shards, in blocks of bounded size. */
final class BlockRouter {
    private static final int BLOCK_BYTES = 1 << 18;

    private final ByteWriter[] blocks;
    private final int[] sent;
    private final int[] cells;
    private @Nullable Execution execution;

    BlockRouter(int shards) {
        this.blocks = Stream.generate(ByteWriter::new).limit(shards).toArray(ByteWriter[]::new);
        this.sent = new int[shards];
        this.cells = new int[shards];
    }

    void begin(Execution newExecution) {
        execution = newExecution;
        Arrays.fill(sent, 0);
        Arrays.fill(cells, 0);
        Arrays.stream(blocks).forEach(ByteWriter::clear);
    }

    void addAll(CellCursor all) {
        while (all.advance()) {
            add(all);
        }
    }

    void add(CellCursor cell) {
        int shard = KeyRouting.placeOf(cell, blocks.length);
        cell.appendTo(blocks[shard]);
        cells[shard]++;
        if (blocks[shard].size() >= BLOCK_BYTES) {
            send(shard, false, Counts.NONE);
        }
    }

    void finish(Counts events) {
        for (int shard = 0; shard < blocks.length; shard++) {
            send(shard, true, shard == 0 ? events : Counts.NONE);
        }
        execution = null;
    }

    private void send(int shard, boolean last, Counts events) {
        Execution current = requireNonNull(execution);
        current.out()
                .accept(new Block(
                        shard,
                        current.partition(),
                        current.from(),
                        current.to(),
                        current.id(),
                        sent[shard]++,
                        last,
                        current.patienceMillis(),
                        events.plus(new Counts(0, 0, cells[shard], Map.of())),
                        current.skips(),
                        blocks[shard].toByteArray()));
        blocks[shard].clear();
        cells[shard] = 0;
    }

    /** One run of one chunk, and where its blocks go. */
    record Execution(
            long id,
            SourcePartition partition,
            Position from,
            Position to,
            int patienceMillis,
            List<String> skips,
            Consumer<Block> out) {}
}
