/** Runs a job's operators as one loop, from a source's events to blocks of cells. Both engines call it. */
@NullMarked
package dev.tallybird.internal.fusion;

import org.jspecify.annotations.NullMarked;
