package dev.tallybird.batch.internal;

import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.FoldedCursor;
import dev.tallybird.cell.MergedCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.Codecs;
import dev.tallybird.internal.fusion.RecordOutlet;
import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Merges the sorted blocks of each of a job's shuffles, and does that shuffle's work. It holds one block of each run at a time. */
final class BlockReducer extends Reducer<BytesWritable, BytesWritable, BytesWritable, BytesWritable> {
    private boolean hasBlocks;

    @Override
    public void run(Context context) throws IOException, InterruptedException {
        JobFiles.runTask(context, files -> {
            try (var task = new Task(
                    context,
                    files,
                    files.readSpec(),
                    files.round(),
                    context.getTaskAttemptID().getTaskID().getId())) {
                return task.complete(() -> reduceAll(context, task, files.round()));
            }
        });
    }

    private void reduceAll(Context context, Task task, int round) throws IOException, InterruptedException {
        hasBlocks = context.nextKey();
        if (isAt(context, Task.CLASS_NAMES)) {
            for (BytesWritable names : context.getValues()) {
                task.freight().learn(Codecs.set(Codecs.string()).decode(names.copyBytes()));
            }
            hasBlocks = context.nextKey();
        }
        for (int destination = 0; destination < task.spec.destinations().size(); destination++) {
            Shuffle shuffle = task.spec.destinations().get(destination).shuffle();
            if (shuffle == null || shuffle.round() != round || task.number >= shuffle.parts()) {
                continue;
            }
            boolean hasCells = isAt(context, destination);
            CellCursor cells = hasCells ? MergedCursor.ofAscending(runsOf(context)) : CellCursor.empty();
            reduce(
                    task,
                    destination,
                    shuffle.work(),
                    shuffle.work().listsRecords() ? new ListedRecords.Cursor(cells, task.lineage) : cells);
            hasBlocks = hasCells ? context.nextKey() : hasBlocks;
        }
    }

    private static void reduce(Task task, int destination, Shuffle.Work work, CellCursor cells) throws IOException {
        if (work instanceof Shuffle.Join join) {
            JobSpec.Table table = task.spec.tables().get(join.table());
            new JoinReduction<>(task, table, table.timeline()).run(join.stage(), cells);
        } else if (work instanceof Shuffle.Deal deal) {
            try (var stage = new Continuation(task, deal.stage())) {
                var reader = new ByteReader();
                while (cells.advance()) {
                    stage.push(task.freight().read(cells.value(reader)), cells.tag());
                }
                stage.finish();
            }
        } else {
            // A part is written even if it is empty, since readers find a key's part by its number.
            try (PartOutput part = task.newPart(destination)) {
                if (work instanceof Shuffle.Meet meet) {
                    new JunctionReduction<>(task, meet, meet.junction().store().schema(), part).run(cells);
                } else if (work instanceof Shuffle.Sum sum) {
                    CellCursor totals = FoldedCursor.byKey(
                            sum.listsRecords() ? RecordOutlet.withoutPorts(cells) : cells, sum.schema());
                    while (totals.advance()) {
                        part.append(totals);
                    }
                }
                task.report.add(part.finish());
            }
        }
    }

    private boolean isAt(Context context, int destination) throws IOException, InterruptedException {
        return hasBlocks && BlockKeys.destinationOf(context.getCurrentKey()) == destination;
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
                context.progress();
                var cells = new BlockCursor(blocks.next().copyBytes());
                return new MergedCursor.Run(cells, BlockKeys.rankOf(key));
            }
        };
    }
}
