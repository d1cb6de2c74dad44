/** Picks the best of a stream. */
@NullMarked
package dev.tallybird.internal.rank;

import org.jspecify.annotations.NullMarked;
