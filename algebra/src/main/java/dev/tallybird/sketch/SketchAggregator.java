package dev.tallybird.sketch;

import dev.tallybird.algebra.Aggregator;
import dev.tallybird.algebra.Monoid;

/**
 * An aggregator whose sum is a sketch. {@link #prepare} gives the sketch of one item.
 *
 * <p>Its monoid commutes. Adding a sketch that has other parameters throws {@link IllegalArgumentException}, as does
 * decoding one.
 */
public interface SketchAggregator<I, S, R> extends Aggregator<I, S, R> {
    @Override
    Monoid<S> semigroup();
}
