/** What the driver loads by name. Not API. */
@NullMarked
package dev.tallybird.jdbc.internal;

import org.jspecify.annotations.NullMarked;
