/** The weblog example on the batch platform. */
@NullMarked
package dev.tallybird.bench.weblog;

import org.jspecify.annotations.NullMarked;
