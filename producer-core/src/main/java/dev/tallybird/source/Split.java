package dev.tallybird.source;

import java.io.Serializable;

/** A piece of an input that one task reads. The archive says what {@code start} and {@code end} mean. */
public record Split(Input input, long start, long end) implements Serializable {
    public long size() {
        return end - start;
    }
}
