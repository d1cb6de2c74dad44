/** Reads the numbers and times in tables. */
@NullMarked
package dev.tallybird.examples.cells;

import org.jspecify.annotations.NullMarked;
