package dev.tallybird.batch.internal;

import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/** Takes no records, but has Hadoop commit one attempt's report for each task. Parts go straight to their targets. */
final class ReportsOnly extends FileOutputFormat<NullWritable, NullWritable> {
    @Override
    public RecordWriter<NullWritable, NullWritable> getRecordWriter(TaskAttemptContext context) {
        return new NullOutputFormat<NullWritable, NullWritable>().getRecordWriter(context);
    }
}
