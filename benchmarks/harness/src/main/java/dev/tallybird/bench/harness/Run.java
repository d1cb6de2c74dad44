package dev.tallybird.bench.harness;

/** A contender and the input that a suite gives it. */
record Run(Suite suite, Contender contender, Input input) {
    Entry entry() {
        return new Entry(suite, input.workload(), input.wholeEvents(), contender, input.events());
    }

    String name() {
        return suite.id() + "-" + input.workload() + "-" + input.events() + "-" + contender.id();
    }
}
