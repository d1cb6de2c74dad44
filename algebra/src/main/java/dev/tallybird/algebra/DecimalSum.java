package dev.tallybird.algebra;

import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.math.BigDecimal;

record DecimalSum() implements Ring<BigDecimal> {
    @Override
    public String id() {
        return "decimal-sum";
    }

    @Override
    public Codec<BigDecimal> codec() {
        return Codecs.decimal();
    }

    @Override
    public BigDecimal plus(BigDecimal older, BigDecimal newer) {
        return older.add(newer);
    }

    @Override
    public BigDecimal zero() {
        return BigDecimal.ZERO;
    }

    @Override
    public BigDecimal negate(BigDecimal value) {
        return value.negate();
    }

    @Override
    public BigDecimal one() {
        return BigDecimal.ONE;
    }

    @Override
    public BigDecimal times(BigDecimal left, BigDecimal right) {
        return left.multiply(right);
    }
}
