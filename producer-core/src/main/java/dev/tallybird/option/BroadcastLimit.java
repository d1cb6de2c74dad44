package dev.tallybird.option;

/**
 * The most bytes of input for which each task of a batch run holds a join's whole table. A larger table is shuffled with the
 * stream, and 0 always shuffles. It changes speed and memory, never a result. The default is a 64th of the heap, up to 64 MiB.
 */
public record BroadcastLimit(long bytes) implements Option {
    public BroadcastLimit {
        if (bytes < 0) {
            throw new IllegalArgumentException("BroadcastLimit must not be negative: " + bytes);
        }
    }

    @Override
    public String valueText() {
        return Long.toString(bytes);
    }
}
