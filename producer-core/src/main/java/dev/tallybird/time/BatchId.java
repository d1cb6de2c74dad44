package dev.tallybird.time;

import java.io.Serializable;

/** The number of a batch. A {@link Batcher} says which times it spans. */
public record BatchId(long number) implements Comparable<BatchId>, Serializable {
    public BatchId next() {
        return new BatchId(Math.addExact(number, 1));
    }

    @Override
    public int compareTo(BatchId other) {
        return Long.compare(number, other.number);
    }

    @Override
    public String toString() {
        return "batch " + number;
    }
}
