/** What a store or sink implements so that the engines can write to it exactly once. */
@NullMarked
package dev.tallybird.target;

import org.jspecify.annotations.NullMarked;
