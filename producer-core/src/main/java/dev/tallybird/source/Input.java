package dev.tallybird.source;

import java.io.Serializable;

/**
 * One file or the like, as it stood when it was listed. Nothing past {@code size} is read.
 *
 * @param size in bytes, or in the archive's own unit
 * @param stamp changes whenever the content does, as a modification time does; or {@link #UNKNOWN_STAMP}
 */
public record Input(String name, long size, long stamp) implements Serializable {
    /** The stamp of an input that must always be compared by content. */
    public static final long UNKNOWN_STAMP = Long.MIN_VALUE;
}
