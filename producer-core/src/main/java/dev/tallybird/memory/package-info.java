/** Runs a job in the calling thread with plain collections, for unit tests. */
@NullMarked
package dev.tallybird.memory;

import org.jspecify.annotations.NullMarked;
