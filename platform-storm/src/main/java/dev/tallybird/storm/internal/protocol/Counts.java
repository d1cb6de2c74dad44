package dev.tallybird.storm.internal.protocol;

/** Source events, those among them whose batch a version already covered, and the cells that were shuffled for them. */
public record Counts(long events, long late, long cells) {
    public static final Counts NONE = new Counts(0, 0, 0);

    public Counts plus(Counts other) {
        return new Counts(events + other.events, late + other.late, cells + other.cells);
    }
}
