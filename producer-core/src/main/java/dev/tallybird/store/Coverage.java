package dev.tallybird.store;

import dev.tallybird.time.DateRange;
import java.time.Instant;
import java.util.Optional;

/**
 * What a read covered, and how fresh each layer was.
 *
 * @param offline the version that was read, if any; the online layer supplied every later batch
 * @param onlineCommittedAt the online layer's latest commit, if any
 */
public record Coverage(Optional<Offline> offline, Optional<Instant> onlineCommittedAt) {
    /** A version of the offline layer. */
    public record Offline(long version, DateRange covered, Instant publishedAt) {}
}
