package dev.tallybird.batch.internal;

import static java.util.Objects.requireNonNull;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.target.PartWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** One task attempt's part of an output. Nothing is created before the first row, or {@link #finish}. */
final class PartOutput implements Closeable {
    private static final int ROWS_PER_SIGN_OF_LIFE = 1 << 16;

    private final TaskAttemptContext context;
    private final JobSpec spec;
    private final int output;
    private final int round;
    private final int index;
    private final String name;
    private @Nullable PartWriter writer;
    private long rows;

    PartOutput(TaskAttemptContext context, JobSpec spec, int output, int round, int index) {
        this.context = context;
        this.spec = spec;
        this.output = output;
        this.round = round;
        this.index = index;
        this.name = "part-" + String.valueOf(100_000 + index).substring(1) + "-" + round + "-"
                + context.getTaskAttemptID().getId();
    }

    void append(CellCursor cell) {
        try {
            writer().append(cell);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (++rows % ROWS_PER_SIGN_OF_LIFE == 0) {
            context.progress();
        }
    }

    boolean isEmpty() {
        return rows == 0;
    }

    JobReport.Entry finish() throws IOException {
        writer().finish();
        return new JobReport.Part(output, round, index, name, rows);
    }

    @Override
    public void close() throws IOException {
        if (writer != null) {
            writer.close();
        }
    }

    private PartWriter writer() throws IOException {
        if (writer == null) {
            writer = requireNonNull(spec.destinations().get(output).target()).openPart(spec.run(), name);
        }
        return writer;
    }
}
