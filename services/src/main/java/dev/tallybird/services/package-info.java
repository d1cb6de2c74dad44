/** Services for {@code leftJoin}: tables held in memory, and the sums in a store. */
@NullMarked
package dev.tallybird.services;

import org.jspecify.annotations.NullMarked;
