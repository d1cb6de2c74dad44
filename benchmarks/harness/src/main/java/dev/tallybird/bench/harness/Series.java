package dev.tallybird.bench.harness;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The repeated runs of one entry. */
record Series(Entry entry, List<Result> runs) {
    double median(ToDoubleFunction<Result> column) {
        double[] sorted = runs.stream().mapToDouble(column).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    double figure() {
        return median(entry.suite()::figure);
    }

    DoubleSummaryStatistics range() {
        return runs.stream().mapToDouble(entry.suite()::figure).summaryStatistics();
    }

    double cost() {
        return entry.suite().cost(figure());
    }

    Contender.Role role() {
        return entry.contender().role;
    }
}
