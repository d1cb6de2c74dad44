package dev.tallybird.bench.workloads;

/** The jobs. Every engine runs A to E. Each reads a text file, a join reads its table from another, and each yields one row per key. */
public enum Workload {
    /** Counts the {@link Words} of each line. */
    A("Zipf words"),
    /** Sums {@link Amount}s. */
    B("uniform long keys"),
    /** Sums the {@link Traffic} of {@link Request}s by {@link PageHour}. */
    C("access logs"),
    /** Composes the {@link Affine} maps of each key's {@link Step}s in event-time order. */
    D("non-commutative sum"),
    /** Sums {@link Label}s. */
    E("long skewed keys"),
    /** Sums {@link Amount}s after their {@link Touches}. */
    F("ten cheap steps"),
    /** Joins {@link Amount}s to a small table of {@link Groups}, and sums them by group. */
    G("small table"),
    /** As G, with a table that is too large to broadcast. */
    H("large table"),
    /** As H, with half of the events on one key. */
    I("large table, hot key"),
    /** Sums {@link Step}s by the group that their keys were last given before them. */
    J("as-of join"),
    /** Sums {@link Step}s, and then counts the keys of each group as they are first seen. */
    K("sum after a sum"),
    /** Asks a slow service for the group of each {@link Amount}, and sums by it. No key repeats. */
    L("1 ms service"),
    /** The weblog example: hits, bytes, distinct clients, and the median and 99th percentile of sizes, by path and day. */
    M("weblog"),
    /** Estimates how many distinct values each key's {@link Amount}s have. */
    N("distinct counts"),
    /** Estimates the median and the 99th percentile of each key's {@link Amount}s. */
    O("quantiles"),
    /** Gathers each key's {@link Amount}s into a set. */
    P("sets"),
    /** Gathers each key's {@link Amount}s into a list, in the file's order. */
    Q("lists"),
    /** Counts each key's {@link Amount}s in a map. */
    R("maps"),
    /** Sums {@link Step}s, and then makes the {@link Reads} of their totals. */
    S("point reads");

    /** When the events of the timed workloads start, in epoch milliseconds: 2024-03-01T00:00Z. */
    public static final long START = 1_709_251_200_000L;

    public static final long HOUR = 3_600_000;

    /** Every timed event falls within this many milliseconds of {@link #START}. */
    public static final long DURATION = 48 * HOUR;

    private final String summary;

    Workload(String summary) {
        this.summary = summary;
    }

    /** Whether every engine runs this. */
    public boolean isPlainSum() {
        return compareTo(E) <= 0;
    }

    /** Whether this joins a table that has one row for each key. */
    public boolean joinsTable() {
        return this == G || this == H || this == I;
    }

    /** Whether sketches give some of the result's columns, so that it has bounds and no one right answer. */
    public boolean isApproximate() {
        return this == M || this == N || this == O;
    }

    public IllegalArgumentException unsupported() {
        return new IllegalArgumentException("This contender does not run workload " + this);
    }

    public String title() {
        return name() + ": " + summary;
    }
}
