package dev.tallybird.algebra;

import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.math.BigInteger;

record BigIntegerSum() implements Ring<BigInteger> {
    @Override
    public String id() {
        return "big-integer-sum";
    }

    @Override
    public Codec<BigInteger> codec() {
        return Codecs.bigInteger();
    }

    @Override
    public BigInteger plus(BigInteger older, BigInteger newer) {
        return older.add(newer);
    }

    @Override
    public BigInteger zero() {
        return BigInteger.ZERO;
    }

    @Override
    public BigInteger negate(BigInteger value) {
        return value.negate();
    }

    @Override
    public BigInteger one() {
        return BigInteger.ONE;
    }

    @Override
    public BigInteger times(BigInteger left, BigInteger right) {
        return left.multiply(right);
    }
}
