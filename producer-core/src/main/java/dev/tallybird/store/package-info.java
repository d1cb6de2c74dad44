/** Stores, their two layers, and the read that merges them. */
@NullMarked
package dev.tallybird.store;

import org.jspecify.annotations.NullMarked;
