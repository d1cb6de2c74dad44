package dev.tallybird.batch.internal;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Partitioner;

/**
 * The key under which a block is shuffled: its part, its destination, its first cell's key and tag, and its rank. Hadoop sorts
 * these as bytes, which hands a reducer the blocks in the order in which its merge needs them.
 */
final class BlockKeys {
    private static final int DESTINATION_OFFSET = Integer.BYTES;

    private BlockKeys() {}

    /** Begins a key, before its block is full. */
    static void begin(ByteWriter key, int part, int destination, CellCursor firstCell) {
        key.clear();
        key.writeFixedLong((long) part << 32 | (destination - Task.CLASS_NAMES));
        key.writeBytes(firstCell.keyArray(), firstCell.keyOffset(), firstCell.keyLength());
        key.writeFixedLong(firstCell.tag() ^ Long.MIN_VALUE);
    }

    /** Ends a key. Equal cells are added in the order of their tasks, and then of their blocks. */
    static BytesWritable end(ByteWriter key, int task, int block) {
        key.writeFixedLong((long) task << 32 | block);
        return new BytesWritable(key.array(), key.size());
    }

    static int destinationOf(BytesWritable key) {
        return WritableComparator.readInt(key.getBytes(), DESTINATION_OFFSET) + Task.CLASS_NAMES;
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

    static final class SameDestination implements RawComparator<BytesWritable> {
        private static final int SERIALIZED_DESTINATION_OFFSET = Integer.BYTES + DESTINATION_OFFSET;

        @Override
        public int compare(byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength) {
            return Integer.compare(
                    WritableComparator.readInt(left, leftStart + SERIALIZED_DESTINATION_OFFSET),
                    WritableComparator.readInt(right, rightStart + SERIALIZED_DESTINATION_OFFSET));
        }

        @Override
        public int compare(BytesWritable left, BytesWritable right) {
            return Integer.compare(destinationOf(left), destinationOf(right));
        }
    }
}
