/** Canonical byte encodings for keys and stored values. */
@NullMarked
package dev.tallybird.codec;

import org.jspecify.annotations.NullMarked;
