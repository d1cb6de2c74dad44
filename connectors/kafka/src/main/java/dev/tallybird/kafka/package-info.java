/** Kafka topics as sources and sinks, and their archives. Start at {@link dev.tallybird.kafka.KafkaTopic}. */
@NullMarked
package dev.tallybird.kafka;

import org.jspecify.annotations.NullMarked;
