/** Wording that several kinds of error share. */
@NullMarked
package dev.tallybird.internal.text;

import org.jspecify.annotations.NullMarked;
