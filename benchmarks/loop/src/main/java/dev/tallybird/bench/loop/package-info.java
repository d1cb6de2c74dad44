/** Hand-tuned loops over raw bytes, with no engine and no user functions: the practical limit. */
@NullMarked
package dev.tallybird.bench.loop;

import org.jspecify.annotations.NullMarked;
