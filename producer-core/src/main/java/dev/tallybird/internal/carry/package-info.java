/** Carries user functions and connector descriptions to the engines' tasks. */
@NullMarked
package dev.tallybird.internal.carry;

import org.jspecify.annotations.NullMarked;
