/** Advertisers' spend, from clicks joined to campaigns. */
@NullMarked
package dev.tallybird.examples.adclicks;

import org.jspecify.annotations.NullMarked;
