/** A real Kafka broker for tests and benchmarks. */
@NullMarked
package dev.tallybird.servers.kafka;

import org.jspecify.annotations.NullMarked;
