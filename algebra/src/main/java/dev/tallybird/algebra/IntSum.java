package dev.tallybird.algebra;

record IntSum() implements Ring<Integer>, WordSemigroup.OfInt {
    @Override
    public String id() {
        return "int-sum";
    }

    @Override
    public long combine(long older, long newer) {
        return Math.addExact((int) older, (int) newer);
    }

    @Override
    public Integer zero() {
        return 0;
    }

    @Override
    public Integer negate(Integer value) {
        return Math.negateExact(value);
    }

    @Override
    public Integer minus(Integer left, Integer right) {
        return Math.subtractExact(left, right);
    }

    @Override
    public Integer one() {
        return 1;
    }

    @Override
    public Integer times(Integer left, Integer right) {
        return Math.multiplyExact(left, right);
    }
}
