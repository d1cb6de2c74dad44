/** Shared within this module only. */
@NullMarked
package dev.tallybird.codec.internal;

import org.jspecify.annotations.NullMarked;
