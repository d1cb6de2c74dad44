package dev.tallybird.bench.harness;

import dev.tallybird.bench.workloads.Workload;

/** What a result is a measurement of. A slow contender reads fewer {@code events} than the whole input holds. */
record Entry(Suite suite, Workload workload, long wholeEvents, Contender contender, long events) {
    /** Whether two entries ran the same race, so that their figures can be compared. */
    boolean races(Entry other) {
        return suite == other.suite && workload == other.workload && wholeEvents == other.wholeEvents;
    }
}
