/** The workloads as hand-written Storm and Trident topologies. */
@NullMarked
package dev.tallybird.bench.storm;

import org.jspecify.annotations.NullMarked;
