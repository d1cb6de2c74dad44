package dev.tallybird.batch.internal;

import dev.tallybird.cell.WrittenCell;
import dev.tallybird.internal.fusion.FusedChain;
import dev.tallybird.internal.timeline.Updates;
import dev.tallybird.service.Timeline;
import dev.tallybird.source.Events;
import java.io.IOException;
import java.util.List;

/** The work of one mapper of a run's first job: its splits, source by source, into the shuffles and the sinks. */
final class MapWork {
    private final Task task;
    private final JobSpec spec;

    MapWork(Task task) {
        this.task = task;
        this.spec = task.spec;
    }

    void run() throws IOException {
        if (task.number == 0) {
            task.report.addAll(task.tables.survey());
        }
        List<Integer> starts = spec.taskStarts();
        int end = task.number + 1 < starts.size()
                ? starts.get(task.number + 1)
                : spec.scans().size();
        for (int from = starts.get(task.number), to = from; from < end; from = to) {
            JobSpec.Scan first = spec.scans().get(from);
            while (to < end
                    && spec.scans().get(to).source() == first.source()
                    && spec.scans().get(to).ofTable() == first.ofTable()) {
                to++;
            }
            if (first.ofTable()) {
                JobSpec.Table table = spec.tables().get(first.source());
                shuffleUpdates(table, table.timeline(), from, to);
            } else {
                runFlow(spec.flows().get(first.source()), from, to);
            }
        }
    }

    private void runFlow(JobSpec.Flow flow, int from, int to) throws IOException {
        var outlets = new StageOutlets(task, flow.stage());
        try (var chain = new FusedChain(flow.stage().steps(), outlets.byStep, task.tables, !outlets.listsRecords())) {
            FusedChain.Entrance entrance =
                    chain.after(flow.stage().entries().get(0).id());
            for (int number = from; number < to; number++) {
                JobSpec.Scan scan = spec.scans().get(number);
                JobSpec.Need need = spec.inputs().get(scan.input());
                Gate gate = outlets.listsRecords() ? tracingGate(number) : new Gate(task.context, scan.input(), need);
                outlets.takeFrom(scan.input());
                try (Events<?> events = flow.archive().open(scan.split())) {
                    entrance.run(events, gate, need.isNew());
                }
                task.report.addAll(gate.report());
            }
        }
        outlets.flush();
    }

    private <T, K, W> void shuffleUpdates(JobSpec.Table table, Timeline<T, K, W> timeline, int from, int to)
            throws IOException {
        var records = new ListedRecords(task, table.destination(), 1);
        var cell = new WrittenCell();
        for (int number = from; number < to; number++) {
            Gate gate = tracingGate(number);
            try (Events<T> events = timeline.source()
                    .archive()
                    .orElseThrow()
                    .open(spec.scans().get(number).split())) {
                new Updates<>(timeline).read(events, gate, (key, time, value) -> {
                    cell.begin();
                    timeline.keyCodec().write(key, cell.key);
                    JoinReduction.writeUpdate(value, task.freight(), cell.value);
                    records.add(cell.finish(time));
                });
            }
            task.report.addAll(gate.report());
        }
        records.flush();
    }

    /** A gate that starts a lineage at each event. */
    private Gate tracingGate(int scan) {
        int input = spec.scans().get(scan).input();
        return new Gate(task.context, input, spec.inputs().get(input)) {
            @Override
            public boolean test(long time) {
                task.lineage.startAt(scan, events);
                return super.test(time);
            }
        };
    }
}
