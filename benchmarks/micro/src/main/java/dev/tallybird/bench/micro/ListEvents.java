package dev.tallybird.bench.micro;

import dev.tallybird.source.Events;
import java.util.List;

/** Events that cost nothing to read. */
final class ListEvents<T> implements Events<T> {
    private final List<T> values;
    private int index = -1;

    ListEvents(List<T> values) {
        this.values = values;
    }

    @Override
    public boolean advance() {
        return ++index < values.size();
    }

    @Override
    public T value() {
        return values.get(index);
    }

    @Override
    public long time() {
        return 0;
    }

    @Override
    public String place() {
        return "event " + (index + 1);
    }
}
