/** Where events come from, and what a connector implements to offer them to each layer. */
@NullMarked
package dev.tallybird.source;

import org.jspecify.annotations.NullMarked;
