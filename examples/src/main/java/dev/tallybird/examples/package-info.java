/** Jobs that the launcher can run, and that show how to write one. */
@NullMarked
package dev.tallybird.examples;

import org.jspecify.annotations.NullMarked;
