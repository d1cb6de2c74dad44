package dev.tallybird.storm;

/**
 * A partition that waits at a bad record.
 *
 * @param id tells it from the job's other halts, and stays the same from run to run
 * @param source the source's id
 * @param reason names the record and what went wrong
 * @param skippable false if no one record is to blame, as when a sum overflows, or the record's end is not known
 */
public record HaltedPartition(String id, String source, String partition, String reason, boolean skippable) {}
