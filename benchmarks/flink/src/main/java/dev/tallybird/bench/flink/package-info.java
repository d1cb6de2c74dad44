/** The workloads on Flink, in batch and streaming modes. */
@NullMarked
package dev.tallybird.bench.flink;

import org.jspecify.annotations.NullMarked;
