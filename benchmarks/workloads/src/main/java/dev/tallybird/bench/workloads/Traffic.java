package dev.tallybird.bench.workloads;

import java.io.Serializable;

/** The value of workload C. */
public record Traffic(long hits, long bytes, long largest) implements Serializable {
    public Traffic plus(Traffic other) {
        return new Traffic(hits + other.hits, bytes + other.bytes, Math.max(largest, other.largest));
    }

    /** The value's columns in a result row. */
    @Override
    public String toString() {
        return hits + "\t" + bytes + '\t' + largest;
    }
}
