/** The online workloads on Kafka Streams. */
@NullMarked
package dev.tallybird.bench.streams;

import org.jspecify.annotations.NullMarked;
