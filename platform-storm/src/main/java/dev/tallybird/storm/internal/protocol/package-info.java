/** Exactly-once on top of at-least-once delivery, with no Storm in it and no clock of its own. A {@link dev.tallybird.storm.internal.protocol.ChunkFeeder} cuts chunks, a {@link dev.tallybird.storm.internal.protocol.ChunkMapper} turns each into blocks, and a {@link dev.tallybird.storm.internal.protocol.ShardSummer} commits them with their positions. */
@NullMarked
package dev.tallybird.storm.internal.protocol;

import org.jspecify.annotations.NullMarked;
