/** Carries user functions, connector descriptions and stream values to the engines' tasks. */
@NullMarked
package dev.tallybird.internal.carry;

import org.jspecify.annotations.NullMarked;
