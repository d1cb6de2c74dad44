package dev.tallybird.storm.internal.protocol;

/**
 * How far a feeder's partitions are from being committed.
 *
 * @param offsets how many the slowest shards lack, over all the partitions
 * @param completeAt when, by the feeder's clock, the oldest input that may be uncommitted came
 */
public record Lag(long offsets, long completeAt, int haltedPartitions) {}
