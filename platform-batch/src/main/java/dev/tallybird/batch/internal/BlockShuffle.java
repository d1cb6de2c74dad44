package dev.tallybird.batch.internal;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyRouting;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.internal.table.CellTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/** Cuts one mapper's sorted runs for one store into blocks, a series for each reducer. */
final class BlockShuffle {
    private static final int MAX_BLOCK_BYTES = 1 << 16;
    private static final int MAX_BUFFERED_BYTES = 1 << 24;

    private final TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> context;
    private final int task;
    private final int output;
    private final int blockBytes;
    private final ByteWriter[] keys;
    private final ByteWriter[] blocks;
    private int blocksSent;
    private long cellsSent;

    BlockShuffle(TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> context, int task, int output, int parts) {
        this.context = context;
        this.task = task;
        this.output = output;
        this.blockBytes = Math.min(MAX_BLOCK_BYTES, MAX_BUFFERED_BYTES / parts);
        this.keys = Stream.generate(ByteWriter::new).limit(parts).toArray(ByteWriter[]::new);
        this.blocks = Stream.generate(ByteWriter::new).limit(parts).toArray(ByteWriter[]::new);
    }

    void send(CellTable<?, ?> table) {
        LateSortBuffer.expect(context.getConfiguration(), table.encodedBytes());
        CellCursor run = table.sortedCells();
        while (run.advance()) {
            add(run);
        }
        for (int part = 0; part < blocks.length; part++) {
            if (blocks[part].size() > 0) {
                sendBlock(part);
            }
        }
    }

    JobReport.Entry report() {
        return new JobReport.Shuffled(output, cellsSent);
    }

    private void add(CellCursor cell) {
        int part = KeyRouting.placeOf(cell, blocks.length);
        ByteWriter block = blocks[part];
        if (block.size() == 0) {
            BlockKeys.begin(keys[part], part, output, cell);
        }
        cell.appendTo(block);
        cellsSent++;
        if (block.size() >= blockBytes) {
            sendBlock(part);
        }
    }

    private void sendBlock(int part) {
        try {
            blocksSent = Math.incrementExact(blocksSent);
            context.write(
                    BlockKeys.end(keys[part], task, blocksSent),
                    new BytesWritable(blocks[part].array(), blocks[part].size()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UncheckedIOException(new IOException("the task was interrupted", e));
        }
        blocks[part].clear();
    }
}
