/** Typed settings, attached to a graph's named nodes when it is planned. */
@NullMarked
package dev.tallybird.option;

import org.jspecify.annotations.NullMarked;
