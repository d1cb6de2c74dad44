/** The graph that a job is written as. No engine appears in it. */
@NullMarked
package dev.tallybird.producer;

import org.jspecify.annotations.NullMarked;
