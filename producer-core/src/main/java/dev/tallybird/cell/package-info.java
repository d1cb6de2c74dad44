/** Encoded keys and values in bulk: what crosses an engine and enters a store. For authors of stores and sinks. */
@NullMarked
package dev.tallybird.cell;

import org.jspecify.annotations.NullMarked;
