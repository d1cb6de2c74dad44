package dev.tallybird.batch;

import dev.tallybird.batch.internal.JobSpec;
import dev.tallybird.batch.internal.Parallelism;
import dev.tallybird.source.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Cuts inputs into splits, and gives each mapper an equal stretch of them. As stretches are in order, mappers' numbers break ties in time. */
final class Scans {
    private static final long MIN_BYTES_PER_TASK = 1 << 20;
    private static final int SPLITS_PER_TASK = 32;

    final List<JobSpec.Scan> all = new ArrayList<>();
    final List<Integer> taskStarts = new ArrayList<>(List.of(0));
    /** How many reducers suit this much input. */
    final int reducers;

    Scans(List<Source> sources, Parallelism parallelism) throws IOException {
        long bytes = sources.stream()
                .mapToLong(source -> source.input().input.size())
                .sum();
        int mostTasks = (int) Math.min(Integer.MAX_VALUE, 1 + bytes / MIN_BYTES_PER_TASK);
        int mappers = Math.min(mostTasks, parallelism.mappersFor(bytes));
        this.reducers = Math.min(mostTasks, parallelism.reducersFor(bytes));
        long splitSize = mappers == 1 ? Math.max(1, bytes) : 1 + bytes / mappers / SPLITS_PER_TASK;
        long assigned = 0;
        int stretch = 0;
        for (Source source : sources) {
            for (Split split : source.input().split(splitSize)) {
                int due = Math.min(mappers - 1, (int) ((assigned + split.size() / 2.0) / (bytes + 1) * mappers));
                if (due > stretch && !all.isEmpty()) {
                    taskStarts.add(all.size());
                }
                stretch = due;
                all.add(new JobSpec.Scan(source.ofTable(), source.index(), source.number(), split));
                assigned += split.size();
            }
        }
    }

    /** An input, its number, and the index of its flow or table. */
    record Source(boolean ofTable, int index, int number, SourceInput input) {}
}
