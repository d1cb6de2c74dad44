package dev.tallybird.algebra;

/** A semigroup with a value that changes nothing when added on either side. */
public interface Monoid<T> extends Semigroup<T> {
    T zero();
}
