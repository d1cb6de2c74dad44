/** Counts and sums any table by key, with no code. */
@NullMarked
package dev.tallybird.examples.aggregate;

import org.jspecify.annotations.NullMarked;
