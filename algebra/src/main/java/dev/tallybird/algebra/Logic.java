package dev.tallybird.algebra;

import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;

enum Logic implements Monoid<Boolean>, WordSemigroup<Boolean> {
    AND,
    OR;

    @Override
    public String id() {
        return this == AND ? "and" : "or";
    }

    @Override
    public Codec<Boolean> codec() {
        return Codecs.booleans();
    }

    @Override
    public boolean isCommutative() {
        return true;
    }

    @Override
    public Boolean zero() {
        return this == AND;
    }

    @Override
    public long combine(long older, long newer) {
        return this == AND ? older & newer : older | newer;
    }

    @Override
    public long start(Boolean value) {
        return value ? 1 : 0;
    }

    @Override
    public Boolean get(long state) {
        return state != 0;
    }
}
