package dev.tallybird.target;

import java.io.Serializable;

/** One partition of one of a job's sources. */
public record SourcePartition(String source, String partition) implements Serializable {}
