/** Turns a graph into a flat, checked list of steps that every platform starts from. */
@NullMarked
package dev.tallybird.internal.plan;

import org.jspecify.annotations.NullMarked;
