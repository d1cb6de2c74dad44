/** JMH benchmarks of the hot path. Each reports nanoseconds per event. */
@NullMarked
package dev.tallybird.bench.micro;

import org.jspecify.annotations.NullMarked;
