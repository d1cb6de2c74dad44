package dev.tallybird.source;

/**
 * The records of a partition from one position up to a later one, not yet parsed. There may be none, as offsets can have gaps.
 *
 * @param atHead whether nothing more was there to read
 */
@SuppressWarnings("ArrayRecordComponent") // Chunks are never compared, and are too large to copy.
public record Chunk(String partition, Position from, Position to, boolean atHead, byte[] payload) {}
