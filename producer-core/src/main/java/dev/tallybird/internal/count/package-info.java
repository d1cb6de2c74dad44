/** Where user counters gather. */
@NullMarked
package dev.tallybird.internal.count;

import org.jspecify.annotations.NullMarked;
