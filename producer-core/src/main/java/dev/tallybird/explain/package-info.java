/** Plans, in a form for people to read. */
@NullMarked
package dev.tallybird.explain;

import org.jspecify.annotations.NullMarked;
