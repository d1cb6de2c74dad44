/** The values that every part of Tallybird shares. */
@NullMarked
package dev.tallybird;

import org.jspecify.annotations.NullMarked;
