package dev.tallybird;

import java.io.Serializable;
import java.util.function.Function;

/** A value from one of two streams. */
public sealed interface Either<L, R> extends Serializable {
    /** Applies whichever function suits this side. */
    default <T> T fold(Function<? super L, ? extends T> ifLeft, Function<? super R, ? extends T> ifRight) {
        return this instanceof Left<L, R> left
                ? ifLeft.apply(left.value())
                : ifRight.apply(((Right<L, R>) this).value());
    }

    /** A value from the stream that {@code either} was called on. */
    record Left<L, R>(L value) implements Either<L, R> {}

    /** A value from the stream that was passed to {@code either}. */
    record Right<L, R>(R value) implements Either<L, R> {}
}
