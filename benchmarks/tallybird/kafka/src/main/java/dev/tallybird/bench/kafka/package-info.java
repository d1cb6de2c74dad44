/** The Producer jobs from a Kafka topic, into RocksDB or Redis. */
@NullMarked
package dev.tallybird.bench.kafka;

import org.jspecify.annotations.NullMarked;
