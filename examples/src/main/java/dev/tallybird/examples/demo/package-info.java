/** One job over an access log, on both engines, through the Java API. */
@NullMarked
package dev.tallybird.examples.demo;

import org.jspecify.annotations.NullMarked;
