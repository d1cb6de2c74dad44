/** Temporary space for the engines. */
@NullMarked
package dev.tallybird.internal.scratch;

import org.jspecify.annotations.NullMarked;
