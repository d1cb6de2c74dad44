/** The workloads as ordinary Producer jobs. */
@NullMarked
package dev.tallybird.bench.jobs;

import org.jspecify.annotations.NullMarked;
