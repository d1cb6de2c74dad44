/** Puts the protocol on Storm: the spout, the bolts, their tuples, and the embedded cluster. */
@NullMarked
package dev.tallybird.storm.internal.topology;

import org.jspecify.annotations.NullMarked;
