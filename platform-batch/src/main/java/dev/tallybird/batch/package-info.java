/** Runs a job on Hadoop MapReduce, and publishes what it adds as a new version of each output. */
@NullMarked
package dev.tallybird.batch;

import org.jspecify.annotations.NullMarked;
