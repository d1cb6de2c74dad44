package dev.tallybird.bench.hadoop;

import dev.tallybird.bench.workloads.Affine;
import dev.tallybird.bench.workloads.Step;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;

/** Workload D: the shuffle sorts raw bytes by key and time, and groups by key alone. */
@SuppressWarnings("SameNameButDifferent") // Mapper and Reducer each have a Context.
final class SecondarySort {
    private SecondarySort() {}

    static void configure(Job job) {
        job.setMapperClass(StepMapper.class);
        job.setMapOutputKeyClass(KeyAndTime.class);
        job.setMapOutputValueClass(LongWritable.class);
        job.setPartitionerClass(KeyPartitioner.class);
        job.setSortComparatorClass(ByKeyAndTime.class);
        job.setGroupingComparatorClass(ByKey.class);
        job.setReducerClass(ComposingReducer.class);
    }

    static final class KeyAndTime implements WritableComparable<KeyAndTime> {
        long key;
        long time;

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeLong(key);
            out.writeLong(time);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            key = in.readLong();
            time = in.readLong();
        }

        @Override
        public int compareTo(KeyAndTime other) {
            return key == other.key ? Long.compare(time, other.time) : Long.compare(key, other.key);
        }
    }

    static final class ByKeyAndTime extends WritableComparator {
        @Override
        public int compare(byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength) {
            return compareBytes(left, leftStart, leftLength, right, rightStart, rightLength);
        }
    }

    static final class ByKey extends WritableComparator {
        @Override
        public int compare(byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength) {
            return compareBytes(left, leftStart, Long.BYTES, right, rightStart, Long.BYTES);
        }
    }

    static final class KeyPartitioner extends Partitioner<KeyAndTime, LongWritable> {
        @Override
        public int getPartition(KeyAndTime key, LongWritable value, int partitions) {
            return Math.floorMod(key.key, partitions);
        }
    }

    static final class StepMapper extends Mapper<LongWritable, Text, KeyAndTime, LongWritable> {
        private final KeyAndTime key = new KeyAndTime();
        private final LongWritable value = new LongWritable();

        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            Step step = Step.parse(Sums.decode(line));
            key.key = step.key();
            key.time = step.time();
            value.set(step.value());
            context.write(key, value);
        }
    }

    static final class ComposingReducer extends Reducer<KeyAndTime, LongWritable, Long, Affine> {
        @Override
        protected void reduce(KeyAndTime key, Iterable<LongWritable> values, Context context)
                throws IOException, InterruptedException {
            Affine total = Affine.IDENTITY;
            for (LongWritable value : values) {
                total = total.then(Affine.of(value.get()));
            }
            context.write(key.key, total);
        }
    }
}
