/** Event time and its division into batches. Times are milliseconds since 1970-01-01T00:00Z. */
@NullMarked
package dev.tallybird.time;

import org.jspecify.annotations.NullMarked;
