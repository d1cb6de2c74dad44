package dev.tallybird.job;

import dev.tallybird.rollup.Rollup;
import dev.tallybird.rollup.Windowed;

/** How the launcher turns what a store holds into rows. */
public sealed interface Readout<K, V> {
    /** A row for each key's total. */
    record Totals<K, V>(RowFormat<K, V> rows) implements Readout<K, V> {}

    /** A row for each key's answer in a window or a range. The launcher puts the window between the key's fields and the answer's. */
    record Answers<K, S, R>(Rollup<K, ?, S, R> rollup, RowFormat<K, R> rows) implements Readout<Windowed<K>, S> {}
}
