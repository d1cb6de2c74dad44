package dev.tallybird.internal.plan;

import dev.tallybird.source.Archive;
import dev.tallybird.source.Events;
import dev.tallybird.source.Split;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;

/** Says where an event is by reading its split again. For a job with no trap, in which every earlier record was an event. */
public record EventPlace(Archive<?> archive, Split split, long index) implements Supplier<String> {
    @Override
    public String get() {
        try (Events<?> events = archive.open(split)) {
            for (long i = 0; i <= index; i++) {
                events.advance();
            }
            return events.place();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
