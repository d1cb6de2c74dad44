/** The builder style: a job as one chain of calls, with its options set in place. It reduces to a graph, names and options. */
@NullMarked
package dev.tallybird.builder;

import org.jspecify.annotations.NullMarked;
