package dev.tallybird.time;

record SingleBatcher() implements Batcher {
    @Override
    public String id() {
        return "single";
    }

    @Override
    public long numberOf(long time) {
        return 0;
    }

    @Override
    public long startOf(BatchId batch) {
        return batch.number() > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
    }

    @Override
    public BatchId firstOpenAt(long now) {
        return new BatchId(1);
    }
}
