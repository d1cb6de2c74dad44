/** The batch layer's store: immutable sorted layers under numbered manifests. */
@NullMarked
package dev.tallybird.versioned;

import org.jspecify.annotations.NullMarked;
