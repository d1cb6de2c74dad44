package dev.tallybird;

import java.io.Serializable;
import java.time.Instant;

/** A value, and the time of the event that it derives from in milliseconds since 1970-01-01T00:00Z. */
public record Timed<T>(T value, long time) implements Serializable {
    public Instant instant() {
        return Instant.ofEpochMilli(time);
    }
}
