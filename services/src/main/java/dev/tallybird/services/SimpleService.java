package dev.tallybird.services;

import dev.tallybird.service.Lookup;
import dev.tallybird.service.Service;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.util.Optional;

/** The user's own history. */
record SimpleService<K, W>(String describe, Services.Availability availability, Services.Opener<Lookup<K, W>> opener)
        implements Service<K, W> {
    @Override
    public Optional<View<K, W>> history() {
        return Optional.of(opener::open);
    }

    @Override
    public DateRange available(DateRange wanted) throws IOException {
        return wanted.intersect(new DateRange(Long.MIN_VALUE, availability.completeUntil()));
    }
}
