/** Aggregates by key and by window of event time, and the reads that present them. */
@NullMarked
package dev.tallybird.rollup;

import org.jspecify.annotations.NullMarked;
