package dev.tallybird.storm.internal.protocol;

import dev.tallybird.target.SourcePartition;

/** A partition cannot go past {@code offset}, since a record in the chunk that starts there is bad. */
public record Halt(SourcePartition partition, long offset, String reason) {}
