package dev.tallybird.storm.internal.protocol;

/** What an owner in another process can ask of a flow's feeders. */
public enum Order {
    /** Commit all the input so far. */
    DRAIN,
    /** Commit what has been sent, and read no further for the rest of the run. */
    STOP
}
