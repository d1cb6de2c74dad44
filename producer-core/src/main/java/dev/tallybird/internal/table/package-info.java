/** The hash table in which both engines sum by key. */
@NullMarked
package dev.tallybird.internal.table;

import org.jspecify.annotations.NullMarked;
