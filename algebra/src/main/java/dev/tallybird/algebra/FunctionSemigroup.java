package dev.tallybird.algebra;

import dev.tallybird.codec.Codec;

record FunctionSemigroup<T>(String id, Codec<T> codec, Semigroup.Plus<T> operation, boolean isCommutative)
        implements Semigroup<T> {
    @Override
    public T plus(T older, T newer) {
        return operation.apply(older, newer);
    }
}
