package dev.tallybird.algebra;

record LongSum() implements Ring<Long>, WordSemigroup.OfLong {
    @Override
    public String id() {
        return "long-sum";
    }

    @Override
    public long combine(long older, long newer) {
        return Math.addExact(older, newer);
    }

    @Override
    public Long zero() {
        return 0L;
    }

    @Override
    public Long negate(Long value) {
        return Math.negateExact(value);
    }

    @Override
    public Long minus(Long left, Long right) {
        return Math.subtractExact(left, right);
    }

    @Override
    public Long one() {
        return 1L;
    }

    @Override
    public Long times(Long left, Long right) {
        return Math.multiplyExact((long) left, (long) right);
    }
}
