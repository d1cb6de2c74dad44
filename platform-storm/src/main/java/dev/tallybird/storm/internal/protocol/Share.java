package dev.tallybird.storm.internal.protocol;

/** One feeder's place among those of its source. Partitions are dealt by name, so feeders agree without talking. */
public record Share(int index, int feeders) {
    public static final Share ALL = new Share(0, 1);

    /** The hash of a string is specified, and deals names that end in consecutive digits in turn. */
    boolean owns(String partition) {
        return Math.floorMod(partition.hashCode(), feeders) == index;
    }
}
