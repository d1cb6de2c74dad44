/** Small summaries of large streams, which merge in any order. {@link dev.tallybird.sketch.Sketches} makes them. */
@NullMarked
package dev.tallybird.sketch;

import org.jspecify.annotations.NullMarked;
