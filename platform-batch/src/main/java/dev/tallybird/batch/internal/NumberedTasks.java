package dev.tallybird.batch.internal;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Gives each mapper only its number. It finds its splits in the {@link JobSpec}, and reads them in its own loop. */
final class NumberedTasks extends InputFormat<NullWritable, NullWritable> {
    private static final String COUNT_KEY = "tallybird.mappers";

    static void setCount(Configuration configuration, int count) {
        configuration.setInt(COUNT_KEY, count);
    }

    @Override
    public List<InputSplit> getSplits(JobContext context) {
        return IntStream.range(0, context.getConfiguration().getInt(COUNT_KEY, 0))
                .<InputSplit>mapToObj(Task::new)
                .toList();
    }

    @Override
    public RecordReader<NullWritable, NullWritable> createRecordReader(InputSplit split, TaskAttemptContext context) {
        return new RecordReader<>() {
            @Override
            public void initialize(InputSplit task, TaskAttemptContext attempt) {}

            @Override
            public boolean nextKeyValue() {
                return false;
            }

            @Override
            public NullWritable getCurrentKey() {
                return NullWritable.get();
            }

            @Override
            public NullWritable getCurrentValue() {
                return NullWritable.get();
            }

            @Override
            public float getProgress() {
                return 0;
            }

            @Override
            public void close() {}
        };
    }

    static final class Task extends InputSplit implements Writable {
        int number;

        /** For Hadoop, which then calls {@link #readFields}. */
        Task() {}

        Task(int number) {
            this.number = number;
        }

        @Override
        public long getLength() {
            return 1;
        }

        @Override
        public String[] getLocations() {
            return new String[0];
        }

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeInt(number);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            number = in.readInt();
        }
    }
}
