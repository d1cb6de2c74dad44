package dev.tallybird.algebra;

record DoubleSum() implements Ring<Double>, WordSemigroup.OfDouble {
    @Override
    public String id() {
        return "double-sum";
    }

    @Override
    public long combine(long older, long newer) {
        return Double.doubleToRawLongBits(Double.longBitsToDouble(older) + Double.longBitsToDouble(newer));
    }

    @Override
    public Double zero() {
        return 0.0;
    }

    @Override
    public Double negate(Double value) {
        return -value;
    }

    @Override
    public Double one() {
        return 1.0;
    }

    @Override
    public Double times(Double left, Double right) {
        return left * right;
    }
}
