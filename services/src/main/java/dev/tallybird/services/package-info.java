/** Services for {@code leftJoin}. Start at {@link dev.tallybird.services.Services}. */
@NullMarked
package dev.tallybird.services;

import org.jspecify.annotations.NullMarked;
