package dev.tallybird.bench.workloads;

/** The jobs that every contender runs. Each reads one text file and yields one row per key. */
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
    E("long skewed keys");

    /** When the events of the timed workloads start, in epoch milliseconds: 2024-03-01T00:00Z. */
    public static final long START = 1_709_251_200_000L;

    public static final long HOUR = 3_600_000;

    /** Every timed event falls within this many milliseconds of {@link #START}. */
    public static final long DURATION = 48 * HOUR;

    private final String summary;

    Workload(String summary) {
        this.summary = summary;
    }

    public String title() {
        return name() + ": " + summary;
    }
}
