/** The launcher. It finds jobs and platforms at run time, and knows none of them. */
@NullMarked
package dev.tallybird.cli;

import org.jspecify.annotations.NullMarked;
