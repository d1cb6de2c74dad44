/** Adds values outside the tables. */
@NullMarked
package dev.tallybird.internal.sum;

import org.jspecify.annotations.NullMarked;
