/** The Producer jobs on the Storm platform. */
@NullMarked
package dev.tallybird.bench.online;

import org.jspecify.annotations.NullMarked;
