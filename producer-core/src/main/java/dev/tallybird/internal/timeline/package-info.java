/** Turns a service's timeline into answers, the same way on every platform. */
@NullMarked
package dev.tallybird.internal.timeline;

import org.jspecify.annotations.NullMarked;
