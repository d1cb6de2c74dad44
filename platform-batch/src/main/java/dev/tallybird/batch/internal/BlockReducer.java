package dev.tallybird.batch.internal;

import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.FoldedCursor;
import dev.tallybird.cell.MergedCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Merges the mappers' sorted blocks into one part of each store. It holds one block of each run at a time. */
final class BlockReducer extends Reducer<BytesWritable, BytesWritable, NullWritable, NullWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
        JobFiles.runTask(context, spec -> reduceAll(context, spec));
    }

    private List<JobReport.Entry> reduceAll(Context context, JobSpec spec) throws IOException, InterruptedException {
        int index = context.getTaskAttemptID().getTaskID().getId();
        var report = new ArrayList<JobReport.Entry>();
        boolean hasBlocks = context.nextKey();
        for (int output = 0; output < spec.outputs().size(); output++) {
            JobSpec.Sum sum = spec.outputs().get(output).sum();
            if (sum == null || index >= sum.parts()) {
                continue;
            }
            // A part is written even if it is empty, since readers find a key's part by its number.
            try (var part = new PartOutput(context, spec, output, index)) {
                if (hasBlocks && BlockKeys.outputOf(context.getCurrentKey()) == output) {
                    CellCursor totals = FoldedCursor.byKey(MergedCursor.ofAscending(runsOf(context)), sum.schema());
                    while (totals.advance()) {
                        part.append(totals);
                    }
                    hasBlocks = context.nextKey();
                }
                report.add(part.finish());
            }
        }
        return report;
    }

    private Iterator<MergedCursor.Run> runsOf(Context context) throws IOException, InterruptedException {
        // Hadoop refills this key and the value as it steps through the group.
        BytesWritable key = context.getCurrentKey();
        Iterator<BytesWritable> blocks = context.getValues().iterator();
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return blocks.hasNext();
            }

            @Override
            public MergedCursor.Run next() {
                var cells = new BlockCursor(blocks.next().copyBytes());
                return new MergedCursor.Run(cells, BlockKeys.rankOf(key));
            }
        };
    }
}
