package dev.tallybird.batch.internal;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Reads the sources in a run's first job. In a later one, passes on the blocks that earlier tasks staged for it. */
final class BlockMapper extends Mapper<NullWritable, NullWritable, BytesWritable, BytesWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
        int number = ((NumberedTasks.Task) context.getInputSplit()).number;
        JobFiles.runTask(context, files -> {
            if (files.round() == 1) {
                try (var task = new Task(context, files, files.readSpec(), 0, number)) {
                    return task.complete(new MapWork(task)::run);
                }
            }
            var blocks = new ShuffledBlocks(context);
            List<JobReport.Staged> mine = files.readAssignment().get(number);
            blocks.expect(mine.stream().mapToLong(JobReport.Staged::bytes).sum());
            for (JobReport.Staged file : mine) {
                StagedBlocks.replay(files, file, blocks);
            }
            return List.of();
        });
    }
}
