/** The workloads as hand-written MapReduce jobs. */
@NullMarked
package dev.tallybird.bench.hadoop;

import org.jspecify.annotations.NullMarked;
