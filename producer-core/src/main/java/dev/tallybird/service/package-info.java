/** The right side of a join. */
@NullMarked
package dev.tallybird.service;

import org.jspecify.annotations.NullMarked;
