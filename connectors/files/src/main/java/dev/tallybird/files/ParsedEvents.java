package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import dev.tallybird.function.EventTime;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Events that user code makes of records, some of which are skipped. */
abstract class ParsedEvents<T> extends RecordEvents<T> {
    private final EventTime<? super T> time;
    private @Nullable T event;

    ParsedEvents(Records records, EventTime<? super T> time) {
        super(records);
        this.time = time;
    }

    /** Takes in a record, and says whether it is an event. */
    abstract boolean accept(String text);

    /** Makes the event of the record last accepted. */
    abstract T parse(String text);

    @Override
    public final boolean advance() throws IOException {
        while (records.advance()) {
            String text = records.text();
            if (accept(text)) {
                event = parse(text);
                return true;
            }
        }
        return false;
    }

    @Override
    public final T value() {
        if (event == null) {
            throw new TallybirdException("the parser gave null, which a stream cannot hold");
        }
        return event;
    }

    @Override
    public final long time() {
        return time.millisOf(value());
    }
}
