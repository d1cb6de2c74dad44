/** The user functions and the stopwatch that every contender shares. */
@NullMarked
package dev.tallybird.bench.workloads;

import org.jspecify.annotations.NullMarked;
