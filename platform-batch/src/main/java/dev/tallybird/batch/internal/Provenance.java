package dev.tallybird.batch.internal;

import dev.tallybird.internal.plan.EventPlace;
import java.util.function.Supplier;

/** Says, from its lineage, which input and event the record in a reducer's hand derives from. */
record Provenance(Task task) implements Supplier<String> {
    int input() {
        return task.lineage.scan() == Lineage.NO_SCAN
                ? JobSpec.ANY_INPUT
                : task.spec.scans().get(task.lineage.scan()).input();
    }

    @Override
    public String get() {
        if (task.lineage.scan() == Lineage.NO_SCAN) {
            return "a sum's change";
        }
        JobSpec.Scan scan = task.spec.scans().get(task.lineage.scan());
        // Finding the line means reading the split again, which is too slow to do for every trapped record.
        return task.spec.hasTrap()
                ? scan.split().input().name()
                : new EventPlace(task.spec.flows().get(scan.source()).archive(), scan.split(), task.lineage.event())
                        .get();
    }
}
