/** Conformance suites for platforms and stores. */
@NullMarked
package dev.tallybird.testkit;

import org.jspecify.annotations.NullMarked;
