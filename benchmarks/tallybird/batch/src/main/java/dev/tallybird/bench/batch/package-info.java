/** The Producer jobs on the batch platform. */
@NullMarked
package dev.tallybird.bench.batch;

import org.jspecify.annotations.NullMarked;
