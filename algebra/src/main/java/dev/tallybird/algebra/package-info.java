/** Semigroups, monoids and aggregators: how the values of one key are summed. */
@NullMarked
package dev.tallybird.algebra;

import org.jspecify.annotations.NullMarked;
