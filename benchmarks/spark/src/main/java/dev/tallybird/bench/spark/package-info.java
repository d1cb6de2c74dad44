/** The workloads on Spark RDDs and DataFrames. */
@NullMarked
package dev.tallybird.bench.spark;

import org.jspecify.annotations.NullMarked;
