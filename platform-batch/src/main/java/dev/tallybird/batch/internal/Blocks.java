package dev.tallybird.batch.internal;

import org.apache.hadoop.io.BytesWritable;

/** Takes keyed blocks on their way to a shuffle. */
interface Blocks {
    /** Says how many bytes are about to come. */
    default void expect(long bytes) {}

    void write(BytesWritable key, BytesWritable block);
}
