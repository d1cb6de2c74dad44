/** What a job and a platform implement to be run by the launcher. */
@NullMarked
package dev.tallybird.job;

import org.jspecify.annotations.NullMarked;
