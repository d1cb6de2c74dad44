package dev.tallybird.batch.internal;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codecs;
import dev.tallybird.internal.carry.Freight;
import dev.tallybird.internal.count.CounterSheet;
import dev.tallybird.internal.table.TableLimits;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.jspecify.annotations.Nullable;

/** What one attempt of a mapper or reducer sends on: blocks for this job's shuffle and later ones, and parts of sinks. */
final class Task implements Closeable {
    /** The destination under which a task tells the reducers of its freight's classes. It sorts before all others. */
    static final int CLASS_NAMES = -1;

    private static final double HEAP_FOR_MAPPERS_TABLES = 0.4;
    private static final double HEAP_FOR_REDUCERS_TABLES = 0.25;

    final TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> context;
    final JobSpec spec;
    final int number;
    final List<JobReport.Entry> report = new ArrayList<>();
    final Lineage lineage = new Lineage();
    final HeldTables tables;

    /** The job whose reducers this task is among, or 0 for a mapper. */
    private final int round;

    private final JobFiles files;
    private final Map<Integer, BlockShuffle> shuffles = new TreeMap<>();
    private final Map<Integer, StagedBlocks> staged = new TreeMap<>();
    private final Map<Integer, PartOutput> sinkParts = new TreeMap<>();
    private @Nullable Freight freight;

    Task(
            TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> context,
            JobFiles files,
            JobSpec spec,
            int round,
            int number) {
        this.context = context;
        this.files = files;
        this.spec = spec;
        this.round = round;
        this.number = number;
        this.tables = new HeldTables(spec, context);
    }

    Freight freight() {
        if (freight == null) {
            freight = Freight.compact();
        }
        return freight;
    }

    /** The limits for each of the tables or lists that this task fills at one time. */
    TableLimits limits(int tableCount, int keys) {
        return round == 0
                ? TableLimits.sharing(
                        HEAP_FOR_MAPPERS_TABLES,
                        tableCount * LocalRunner.concurrentMappers(context.getConfiguration()),
                        keys)
                : TableLimits.sharing(
                        HEAP_FOR_REDUCERS_TABLES,
                        tableCount * LocalRunner.concurrentReducers(context.getConfiguration()),
                        keys);
    }

    BlockShuffle shuffleTo(int destination) {
        return shuffles.computeIfAbsent(destination, unused -> {
            Shuffle shuffle = spec.shuffleTo(destination);
            return new BlockShuffle(blocksFor(shuffle.round()), number, destination, shuffle.parts());
        });
    }

    /** Takes the records for a sink. The part is begun with the first. */
    Consumer<CellCursor> sink(int output) {
        return sinkParts.computeIfAbsent(output, unused -> newPart(output))::append;
    }

    PartOutput newPart(int output) {
        return new PartOutput(context, spec, output, round, number);
    }

    /** Runs the task's work, and says what came of it. */
    List<JobReport.Entry> complete(Body work) throws IOException, InterruptedException {
        var sheet = new CounterSheet();
        try (CounterSheet.Use counting = sheet.use()) {
            work.run();
        }
        sheet.take().forEach((name, total) -> report.add(new JobReport.Counted(name, total)));
        if (freight != null && !freight.classNames().isEmpty()) {
            sendClassNames(freight.classNames());
        }
        shuffles.values().forEach(shuffle -> report.add(shuffle.report()));
        for (StagedBlocks blocks : staged.values()) {
            blocks.finish().ifPresent(report::add);
        }
        for (PartOutput part : sinkParts.values()) {
            if (!part.isEmpty()) {
                report.add(part.finish());
            }
        }
        return report;
    }

    @Override
    public void close() throws IOException {
        try (tables) {
            for (PartOutput part : sinkParts.values()) {
                part.close();
            }
            for (StagedBlocks blocks : staged.values()) {
                blocks.close();
            }
        }
    }

    private void sendClassNames(Set<String> names) {
        byte[] block = Codecs.set(Codecs.string()).encode(names);
        shuffles.keySet().stream()
                .map(destination -> spec.shuffleTo(destination).round())
                .distinct()
                .forEach(later -> {
                    for (int part = 0; part < spec.reducers(later); part++) {
                        var key = new ByteWriter();
                        BlockKeys.begin(key, part, CLASS_NAMES, CellCursor.empty());
                        blocksFor(later).write(BlockKeys.end(key, number, 0), new BytesWritable(block));
                    }
                });
    }

    private Blocks blocksFor(int laterRound) {
        return round == 0 && laterRound == 1
                ? new ShuffledBlocks(context)
                : staged.computeIfAbsent(
                        laterRound, unused -> new StagedBlocks(files, laterRound, context.getTaskAttemptID()));
    }

    interface Body {
        void run() throws IOException, InterruptedException;
    }
}
