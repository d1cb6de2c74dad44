package dev.tallybird.batch.internal;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyRouting;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.internal.table.CellList;
import dev.tallybird.internal.table.CellTable;
import java.util.stream.Stream;
import org.apache.hadoop.io.BytesWritable;

/** Cuts one task's sorted runs for one destination into blocks, a series for each reducer. */
final class BlockShuffle {
    private static final int MAX_BLOCK_BYTES = 1 << 16;
    private static final int MAX_BUFFERED_BYTES = 1 << 24;

    private final Blocks out;
    private final int task;
    private final int destination;
    private final int blockBytes;
    private final ByteWriter[] keys;
    private final ByteWriter[] blocks;
    private int blocksSent;
    private long cellsSent;

    BlockShuffle(Blocks out, int task, int destination, int parts) {
        this.out = out;
        this.task = task;
        this.destination = destination;
        this.blockBytes = Math.min(MAX_BLOCK_BYTES, MAX_BUFFERED_BYTES / parts);
        this.keys = Stream.generate(ByteWriter::new).limit(parts).toArray(ByteWriter[]::new);
        this.blocks = Stream.generate(ByteWriter::new).limit(parts).toArray(ByteWriter[]::new);
    }

    void send(CellTable<?, ?> table) {
        out.expect(table.encodedBytes());
        CellCursor run = table.sortedCells();
        while (run.advance()) {
            add(run, KeyRouting.placeOf(run, blocks.length));
        }
        endRun();
    }

    void send(CellList records) {
        out.expect(records.encodedBytes());
        CellCursor run = records.sortedCells();
        while (run.advance()) {
            add(run, ListedRecords.placeOf(run, blocks.length));
        }
        endRun();
    }

    JobReport.Entry report() {
        return new JobReport.Shuffled(destination, cellsSent);
    }

    private void add(CellCursor cell, int part) {
        ByteWriter block = blocks[part];
        if (block.size() == 0) {
            BlockKeys.begin(keys[part], part, destination, cell);
        }
        cell.appendTo(block);
        cellsSent++;
        if (block.size() >= blockBytes) {
            sendBlock(part);
        }
    }

    private void endRun() {
        for (int part = 0; part < blocks.length; part++) {
            if (blocks[part].size() > 0) {
                sendBlock(part);
            }
        }
    }

    private void sendBlock(int part) {
        blocksSent = Math.incrementExact(blocksSent);
        out.write(
                BlockKeys.end(keys[part], task, blocksSent),
                new BytesWritable(blocks[part].array(), blocks[part].size()));
        blocks[part].clear();
    }
}
