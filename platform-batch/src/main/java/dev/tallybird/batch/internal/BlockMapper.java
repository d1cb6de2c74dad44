package dev.tallybird.batch.internal;

import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Hands Hadoop's map task to a {@link MapWork}. */
final class BlockMapper extends Mapper<NullWritable, NullWritable, BytesWritable, BytesWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
        JobFiles.runTask(context, spec -> {
            try (var work = new MapWork(context, spec, ((NumberedTasks.Task) context.getInputSplit()).number)) {
                return work.run();
            }
        });
    }
}
