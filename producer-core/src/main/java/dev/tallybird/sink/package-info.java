/** Where a stream's records can be written. */
@NullMarked
package dev.tallybird.sink;

import org.jspecify.annotations.NullMarked;
