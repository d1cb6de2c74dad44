package dev.tallybird.batch.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/** Hands blocks to the shuffle of a mapper's own job. */
record ShuffledBlocks(TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> context) implements Blocks {
    @Override
    public void expect(long bytes) {
        LateSortBuffer.expect(context.getConfiguration(), bytes);
    }

    @Override
    public void write(BytesWritable key, BytesWritable block) {
        try {
            context.write(key, block);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UncheckedIOException(new IOException("the task was interrupted", e));
        }
    }
}
