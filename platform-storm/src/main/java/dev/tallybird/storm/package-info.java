/** Runs a job on Apache Storm, counting each event exactly once through crashes and restarts. */
@NullMarked
package dev.tallybird.storm;

import org.jspecify.annotations.NullMarked;
