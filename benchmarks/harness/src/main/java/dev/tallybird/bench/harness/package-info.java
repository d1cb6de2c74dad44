/** Generates inputs, runs contenders in fresh JVMs, checks their results and reports. */
@NullMarked
package dev.tallybird.bench.harness;

import org.jspecify.annotations.NullMarked;
