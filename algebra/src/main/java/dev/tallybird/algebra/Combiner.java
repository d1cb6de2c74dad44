package dev.tallybird.algebra;

import java.io.Serializable;

/** Functions that make one answer of several, most often a record's constructor. */
public final class Combiner {
    private Combiner() {}

    /** Combines two answers. */
    @FunctionalInterface
    public interface OfTwo<A, B, R> extends Serializable {
        R apply(A first, B second);
    }

    /** Combines three answers. */
    @FunctionalInterface
    public interface OfThree<A, B, C, R> extends Serializable {
        R apply(A first, B second, C third);
    }

    /** Combines four answers. */
    @FunctionalInterface
    public interface OfFour<A, B, C, D, R> extends Serializable {
        R apply(A first, B second, C third, D fourth);
    }
}
