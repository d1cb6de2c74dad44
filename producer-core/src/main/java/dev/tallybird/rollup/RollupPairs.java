package dev.tallybird.rollup;

import static java.util.Objects.requireNonNull;

import dev.tallybird.Timed;
import dev.tallybird.algebra.Aggregator;
import dev.tallybird.function.Fn;
import dev.tallybird.function.ToPairs;
import dev.tallybird.time.DateRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prepares each event once, and adds it under its key in each of its windows. */
final class RollupPairs<T, K, S> implements ToPairs<Timed<T>, Windowed<K>, S> {
    private final Fn<? super T, ? extends K> key;
    private final Aggregator<? super T, S, ?> aggregator;
    private final Windows windows;
    // Events tend to come in the order of time. A stale or missing value costs only the work of finding the windows
    // again.
    private transient @Nullable Recent recent;

    RollupPairs(Fn<? super T, ? extends K> key, Aggregator<? super T, S, ?> aggregator, Windows windows) {
        this.key = key;
        this.aggregator = aggregator;
        this.windows = windows;
    }

    @Override
    public void apply(Timed<T> event, Emitter<Windowed<K>, S> out) {
        Recent known = recent;
        if (known == null || !known.finest().contains(event.time())) {
            known = new Recent(
                    windows.units().get(0).around(event.time(), windows.zone()),
                    windows.units().stream()
                            .map(unit -> windows.at(unit, event.time()))
                            .toList());
            recent = known;
        }
        K eventKey = requireNonNull(key.apply(event.value()), "the key is null");
        S prepared = aggregator.prepare(event.value());
        for (int i = 0; i < known.all().size(); i++) {
            out.emit(new Windowed<>(eventKey, known.all().get(i)), prepared);
        }
    }

    private record Recent(DateRange finest, List<Window> all) {}
}
