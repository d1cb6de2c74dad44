package dev.tallybird.batch.internal;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.target.PartWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** One task attempt's part of an output. */
final class PartOutput implements Closeable {
    private static final int ROWS_PER_SIGN_OF_LIFE = 1 << 16;

    private final TaskAttemptContext context;
    private final int output;
    private final int index;
    private final String name;
    private final PartWriter writer;
    private long rows;

    PartOutput(TaskAttemptContext context, JobSpec spec, int output, int index) throws IOException {
        this.context = context;
        this.output = output;
        this.index = index;
        this.name = "part-" + String.valueOf(100_000 + index).substring(1) + "-"
                + context.getTaskAttemptID().getId();
        this.writer = spec.outputs().get(output).target().openPart(spec.run(), name);
    }

    void append(CellCursor cell) {
        try {
            writer.append(cell);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (++rows % ROWS_PER_SIGN_OF_LIFE == 0) {
            context.progress();
        }
    }

    JobReport.Entry finish() throws IOException {
        writer.finish();
        return new JobReport.Part(output, index, name, rows);
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
