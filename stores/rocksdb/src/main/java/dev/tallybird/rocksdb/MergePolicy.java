package dev.tallybird.rocksdb;

import java.util.List;

/** Chooses which of a shard's runs to merge. They are always adjacent, since a semigroup need not commute. */
final class MergePolicy {
    private static final int FAN_IN = 8;
    // A merge must be this many times its largest input, so a cell is rewritten a logarithmic number of times.
    private static final int GROWTH = 6;
    // Rewriting less than this costs next to nothing, and tiers below it would only slow reads.
    private static final long LEAST_WEIGHT = 16 << 10;

    private MergePolicy() {}

    /** The runs to merge next, of at most {@code maxWeight} together; none if nothing is due. */
    static List<Run> choose(List<Run> runs, long firstKept, long maxWeight) {
        int first = runs.size();
        long total = 0;
        long largest = 0;
        for (int index = runs.size() - 1; index >= 0; index--) {
            long weight = weight(runs.get(index));
            total += weight;
            largest = Math.max(largest, weight);
            if (total <= maxWeight && runs.size() - index >= FAN_IN && total >= GROWTH * largest) {
                first = index;
            }
        }
        if (first < runs.size()) {
            return runs.subList(first, runs.size());
        }
        for (Run run : runs) {
            if (run.meanTag() < firstKept && weight(run) <= maxWeight) {
                return List.of(run);
            }
        }
        return List.of();
    }

    static long weight(Run run) {
        return Math.max(LEAST_WEIGHT, run.bytes());
    }
}
