package dev.tallybird.storm.internal.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tallybird.RecordException;
import dev.tallybird.TallybirdException;
import dev.tallybird.target.SourcePartition;
import java.util.List;

/**
 * A partition cannot go past {@code offset}, since a record in the chunk from there to {@code end} is bad.
 *
 * @param reason starts with the record's place
 */
public record Halt(SourcePartition partition, long offset, long end, String reason, boolean skippable) {
    /** A halt is stored beside positions, which are read all the time. */
    private static final int MAX_REASON_CHARACTERS = 2_000;

    /** The halt of a chunk that failed although {@code skips} were in force. A sum that fails is no record's fault. */
    public static Halt of(
            SourcePartition partition, long offset, long end, RuntimeException failure, List<String> skips) {
        String reason = stored(TallybirdException.describe(failure));
        return new Halt(partition, offset, end, reason, failure instanceof RecordException && !skips.contains(reason));
    }

    /** Whether a halt's reason is about the record at {@code place}. */
    static boolean names(String reason, String place) {
        return reason.startsWith(stored(place + ": "));
    }

    /** What the launcher calls it. It stays the same from run to run, however chunks are cut. */
    public String id() {
        return Notes.digest(List.of(partition.source(), partition.partition(), reason));
    }

    boolean overlaps(long from, long to) {
        return from < end && offset < to;
    }

    private static String stored(String text) {
        return new String(
                text.substring(0, Math.min(text.length(), MAX_REASON_CHARACTERS))
                        .getBytes(UTF_8),
                UTF_8);
    }
}
