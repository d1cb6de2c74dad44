package dev.tallybird.batch.internal;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Partitioner;

/**
 * The key under which a block is shuffled: its part, its output, its first cell's key and tag, and its rank. Hadoop sorts
 * these as bytes, which hands a reducer the blocks in the order in which its merge needs them.
 */
final class BlockKeys {
    private static final int OUTPUT_OFFSET = Integer.BYTES;

    private BlockKeys() {}

    /** Begins a key, before its block is full. */
    static void begin(ByteWriter key, int part, int output, CellCursor firstCell) {
        key.clear();
        key.writeFixedLong((long) part << 32 | output);
        key.writeBytes(firstCell.keyArray(), firstCell.keyOffset(), firstCell.keyLength());
        key.writeFixedLong(firstCell.tag() ^ Long.MIN_VALUE);
    }

    /** Ends a key. Equal cells are added in the order of their tasks, and then of their blocks. */
    static BytesWritable end(ByteWriter key, int task, int block) {
        key.writeFixedLong((long) task << 32 | block);
        return new BytesWritable(key.array(), key.size());
    }

    static int outputOf(BytesWritable key) {
        return WritableComparator.readInt(key.getBytes(), OUTPUT_OFFSET);
    }

    static long rankOf(BytesWritable key) {
        return WritableComparator.readLong(key.getBytes(), key.getLength() - Long.BYTES);
    }

    static final class ByPart extends Partitioner<BytesWritable, BytesWritable> {
        @Override
        public int getPartition(BytesWritable key, BytesWritable block, int reducers) {
            return WritableComparator.readInt(key.getBytes(), 0);
        }
    }

    static final class SameOutput implements RawComparator<BytesWritable> {
        private static final int SERIALIZED_OUTPUT_OFFSET = Integer.BYTES + OUTPUT_OFFSET;

        @Override
        public int compare(byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength) {
            return Integer.compare(
                    WritableComparator.readInt(left, leftStart + SERIALIZED_OUTPUT_OFFSET),
                    WritableComparator.readInt(right, rightStart + SERIALIZED_OUTPUT_OFFSET));
        }

        @Override
        public int compare(BytesWritable left, BytesWritable right) {
            return Integer.compare(outputOf(left), outputOf(right));
        }
    }
}
