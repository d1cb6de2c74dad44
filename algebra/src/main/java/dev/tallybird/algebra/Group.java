package dev.tallybird.algebra;

/** A monoid in which every addition can be undone. */
public interface Group<T> extends Monoid<T> {
    /** The value that gives {@link #zero} when added to {@code value} on either side. */
    T negate(T value);

    default T minus(T left, T right) {
        return plus(left, negate(right));
    }
}
