/** Point reads of a store that has a versioned layer and a Redis layer. */
@NullMarked
package dev.tallybird.bench.reads;

import org.jspecify.annotations.NullMarked;
