package dev.tallybird.files;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Objects;

/**
 * Holds back a fresh file that starts as a followed one does. If it is the first step of a rotation that copies and
 * then truncates, it is about to take over the original's partition, and reading it now would count it twice.
 */
final class SuspectedCopies {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private SuspectedCopies() {}

    static boolean mustWait(
            Partition partition, ListedFile listed, OpenFile file, Layout layout, Collection<Partition> all)
            throws IOException {
        Instant now = Instant.now();
        Instant longAgo = now.minus(PATIENCE);
        if (!isPastHeader(partition, layout)
                && Instant.EPOCH.plusNanos(listed.stamp()).isAfter(longAgo)) {
            byte[] head = Marks.head(file);
            for (Partition other : all) {
                if (!other.gone && isPastHeader(other, layout) && Marks.mayHold(head, other.furthest)) {
                    partition.heldSince = Objects.requireNonNullElse(partition.heldSince, now);
                    return partition.heldSince.isAfter(longAgo);
                }
            }
        }
        partition.heldSince = null;
        return false;
    }

    /** Files that share only a header and its line end are not alike. */
    private static boolean isPastHeader(Partition partition, Layout layout) {
        return partition.furthest.offset() > layout.bodyStart() + "\r\n".length();
    }
}
