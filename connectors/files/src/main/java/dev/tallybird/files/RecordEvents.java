package dev.tallybird.files;

import dev.tallybird.source.Events;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;

/** Events that stand on records. */
abstract class RecordEvents<T> implements Events<T> {
    final Records records;

    RecordEvents(Records records) {
        this.records = records;
    }

    @Override
    public final String place() {
        return records.place();
    }

    @Override
    public final Supplier<String> bookmark() {
        return records.bookmark();
    }

    @Override
    public final Optional<String> skipBad() {
        return records.skip();
    }

    @Override
    public final void close() throws IOException {
        records.close();
    }
}
