/** The shapes of user functions. All are serializable, and all must be deterministic: an engine may run one again on the same record. */
@NullMarked
package dev.tallybird.function;

import org.jspecify.annotations.NullMarked;
