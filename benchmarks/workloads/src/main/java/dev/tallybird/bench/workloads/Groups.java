package dev.tallybird.bench.workloads;

/** What the joins look up: the group of a key. */
public final class Groups {
    public static final int COUNT = 1000;

    /** The group of a key that a table lacks. */
    public static final long NONE = -1;

    private Groups() {}

    /** What workload L's service answers. */
    public static long of(long key) {
        return key % COUNT;
    }
}
