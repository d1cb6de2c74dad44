package dev.tallybird.time;

import java.time.Duration;

record FixedBatcher(long widthMillis) implements Batcher {
    FixedBatcher {
        if (widthMillis <= 0) {
            throw new IllegalArgumentException("a batch must last at least a millisecond");
        }
    }

    @Override
    public String id() {
        return "fixed(" + Duration.ofMillis(widthMillis) + ")";
    }

    @Override
    public long numberOf(long time) {
        return Math.floorDiv(time, widthMillis);
    }

    @Override
    public long startOf(BatchId batch) {
        // The first and last batches are cut short by the range of long.
        if (batch.number() > Long.MAX_VALUE / widthMillis) {
            return Long.MAX_VALUE;
        }
        return batch.number() < Long.MIN_VALUE / widthMillis ? Long.MIN_VALUE : batch.number() * widthMillis;
    }
}
