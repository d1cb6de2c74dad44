package dev.tallybird.bench.workloads;

import java.io.Serializable;

/** The key of workload C. Hours count from the epoch. */
public record PageHour(String path, int status, long hour) implements Serializable {
    /** The key's columns in a result row. */
    @Override
    public String toString() {
        return path + '\t' + status + '\t' + hour;
    }
}
