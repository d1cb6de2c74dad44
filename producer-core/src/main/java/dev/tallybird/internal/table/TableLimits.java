package dev.tallybird.internal.table;

/** When a table counts as full. */
public record TableLimits(int keys, long bytes) {
    private static final long MIN_BYTES = 1 << 18;
    private static final long MAX_BYTES = 1 << 30;

    /** Limits for one of {@code tables} that together may take {@code heapFraction} of this JVM's heap. */
    public static TableLimits sharing(double heapFraction, int tables, int keys) {
        long share = (long) (Runtime.getRuntime().maxMemory() * heapFraction / tables);
        return new TableLimits(Math.max(1, keys), Math.max(MIN_BYTES, Math.min(MAX_BYTES, share)));
    }
}
