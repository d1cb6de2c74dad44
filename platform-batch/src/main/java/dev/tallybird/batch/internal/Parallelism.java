package dev.tallybird.batch.internal;

/** How many tasks suit an input on the Hadoop at hand. */
public record Parallelism(boolean local) {
    private static final long CLUSTER_BYTES_PER_MAPPER = 256L << 20;
    private static final long CLUSTER_BYTES_PER_REDUCER = 4L << 30;

    public int mappersFor(long inputBytes) {
        return local
                ? Runtime.getRuntime().availableProcessors()
                : Math.toIntExact(1 + inputBytes / CLUSTER_BYTES_PER_MAPPER);
    }

    public int reducersFor(long inputBytes) {
        return local
                ? Runtime.getRuntime().availableProcessors()
                : Math.toIntExact(1 + inputBytes / CLUSTER_BYTES_PER_REDUCER);
    }
}
