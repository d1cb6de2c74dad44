package dev.tallybird.batch.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.jspecify.annotations.Nullable;

/** Keeps a task's blocks for a later job, whose mappers only pass them to its shuffle. */
final class StagedBlocks implements Blocks, Closeable {
    private final JobFiles files;
    private final int round;
    private final String name;
    private @Nullable FSDataOutputStream out;

    StagedBlocks(JobFiles files, int round, TaskAttemptID attempt) {
        this.files = files;
        this.round = round;
        this.name = round + "-" + attempt;
    }

    static void replay(JobFiles files, JobReport.Staged file, Blocks blocks) throws IOException {
        var key = new BytesWritable();
        var block = new BytesWritable();
        try (FSDataInputStream in = files.openStaged(file.name())) {
            while (in.getPos() < file.bytes()) {
                key.readFields(in);
                block.readFields(in);
                blocks.write(key, block);
            }
        }
    }

    @Override
    public void write(BytesWritable key, BytesWritable block) {
        try {
            if (out == null) {
                out = files.createStaged(name);
            }
            key.write(out);
            block.write(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns nothing if there was no block. */
    Optional<JobReport.Entry> finish() throws IOException {
        Optional<JobReport.Entry> file =
                out == null ? Optional.empty() : Optional.of(new JobReport.Staged(round, name, out.getPos()));
        close();
        return file;
    }

    @Override
    public void close() throws IOException {
        if (out != null) {
            out.close();
            out = null;
        }
    }
}
