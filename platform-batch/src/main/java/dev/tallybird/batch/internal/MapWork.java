package dev.tallybird.batch.internal;

import dev.tallybird.internal.fusion.FusedChain;
import dev.tallybird.internal.fusion.Lookups;
import dev.tallybird.internal.fusion.Outlet;
import dev.tallybird.internal.fusion.SinkOutlet;
import dev.tallybird.internal.fusion.SumOutlet;
import dev.tallybird.internal.table.TableLimits;
import dev.tallybird.source.Events;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/** One mapper's work: its splits, source by source, through the fused operators into the shuffle and the sinks. */
final class MapWork implements Closeable {
    private static final double HEAP_FOR_TABLES = 0.4;
    private static final int EVENTS_PER_SIGN_OF_LIFE = 1 << 12;

    private final TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> context;
    private final JobSpec spec;
    private final int task;
    private final Map<Integer, BlockShuffle> shuffles = new TreeMap<>();
    private final Map<Integer, PartOutput> sinkParts = new TreeMap<>();
    private final List<JobReport.Entry> report = new ArrayList<>();

    MapWork(TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> context, JobSpec spec, int task) {
        this.context = context;
        this.spec = spec;
        this.task = task;
    }

    List<JobReport.Entry> run() throws IOException {
        Map<Integer, List<JobSpec.Scan>> scansByFlow = spec.tasks().get(task).stream()
                .collect(Collectors.groupingBy(JobSpec.Scan::flow, TreeMap::new, Collectors.toList()));
        for (var scans : scansByFlow.entrySet()) {
            runFlow(spec.flows().get(scans.getKey()), scans.getValue());
        }
        shuffles.values().forEach(shuffle -> report.add(shuffle.report()));
        for (PartOutput part : sinkParts.values()) {
            report.add(part.finish());
        }
        return report;
    }

    @Override
    public void close() throws IOException {
        for (PartOutput part : sinkParts.values()) {
            part.close();
        }
    }

    private void runFlow(JobSpec.Flow flow, List<JobSpec.Scan> scans) throws IOException {
        var outlets = new ArrayList<Outlet>();
        var outletsByStep = new HashMap<Integer, Outlet>();
        for (JobSpec.Feed feed : flow.feeds()) {
            Outlet outlet = outletFor(feed, flow.feeds().size());
            outlets.add(outlet);
            feed.steps().forEach(step -> outletsByStep.put(step, outlet));
        }
        try (var chain =
                new FusedChain(flow.steps().subList(1, flow.steps().size()), outletsByStep, Lookups::ownView, true)) {
            for (JobSpec.Scan scan : scans) {
                var tallies = new EventTally[outlets.size()];
                for (int i = 0; i < tallies.length; i++) {
                    int output = flow.feeds().get(i).output();
                    outlets.get(i).acceptOnly(scan.windows().get(output));
                    tallies[i] = new EventTally(scan.windows().get(output));
                    report.add(new JobReport.Read(output, scan.input(), tallies[i]));
                }
                try (Events<?> events = flow.archive().open(scan.split())) {
                    chain.after(flow.steps().get(0).id()).run(events, new Gate(tallies), true);
                }
            }
        }
        outlets.forEach(Outlet::flush);
    }

    private Outlet outletFor(JobSpec.Feed feed, int outletCount) throws IOException {
        int output = feed.output();
        JobSpec.Sum sum = spec.outputs().get(output).sum();
        if (sum == null) {
            if (!sinkParts.containsKey(output)) {
                sinkParts.put(output, new PartOutput(context, spec, output, task));
            }
            return new SinkOutlet(sinkParts.get(output)::append);
        }
        BlockShuffle shuffle =
                shuffles.computeIfAbsent(output, number -> new BlockShuffle(context, task, number, sum.parts()));
        int tables = outletCount * LocalRunner.concurrentMappers(context.getConfiguration());
        // Where order matters, only values of the same instant may be added before the shuffle: any other could
        // have a neighbour in another split that belongs between them.
        LongUnaryOperator tagOfTime = sum.ordered() ? time -> time : time -> 0;
        return new SumOutlet<>(
                sum.schema(), TableLimits.sharing(HEAP_FOR_TABLES, tables, feed.cacheSize()), tagOfTime, shuffle::send);
    }

    /** Counts each event for each output, and lets it through if any wants it. */
    private final class Gate implements LongPredicate {
        private final EventTally[] tallies;
        private int events;

        Gate(EventTally[] tallies) {
            this.tallies = tallies;
        }

        @Override
        public boolean test(long time) {
            if (++events % EVENTS_PER_SIGN_OF_LIFE == 0) {
                context.progress();
            }
            boolean wanted = false;
            for (EventTally tally : tallies) {
                wanted |= tally.count(time);
            }
            return wanted;
        }
    }
}
