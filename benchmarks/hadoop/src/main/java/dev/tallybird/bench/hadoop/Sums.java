package dev.tallybird.bench.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tallybird.bench.workloads.Aggregation;
import dev.tallybird.bench.workloads.Aggregations;
import dev.tallybird.bench.workloads.PageHour;
import dev.tallybird.bench.workloads.Partials;
import dev.tallybird.bench.workloads.Traffic;
import dev.tallybird.bench.workloads.Workload;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.function.BiConsumer;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** The commutative workloads, with either a combiner or a table in the mapper. */
@SuppressWarnings("SameNameButDifferent") // Mapper and Reducer each have a Context.
final class Sums {
    private static final String IN_MAPPER = "benchmark.in.mapper";

    private Sums() {}

    static void configure(Job job, Workload workload, boolean inMapper) {
        job.getConfiguration().setBoolean(IN_MAPPER, inMapper);
        job.setMapperClass(
                switch (workload) {
                    case A -> WordMapper.class;
                    case B -> AmountMapper.class;
                    case C -> TrafficMapper.class;
                    case E -> LabelMapper.class;
                    default -> throw workload.unsupported();
                });
        job.setOutputKeyClass(workload == Workload.B ? LongWritable.class : Text.class);
        job.setOutputValueClass(workload == Workload.C ? TrafficWritable.class : LongWritable.class);
        var reducer = workload == Workload.C ? TrafficReducer.class : LongSumReducer.class;
        job.setReducerClass(reducer);
        if (!inMapper) {
            job.setCombinerClass(reducer);
        }
    }

    /** Emits each pair, or each key's sum, through one reused key and value. */
    private abstract static class SumMapper<K, V, KeyOut, ValueOut>
            extends Mapper<LongWritable, Text, KeyOut, ValueOut> {
        private final Aggregation<K, V> aggregation;
        final KeyOut keyOut;
        final ValueOut valueOut;

        SumMapper(Aggregation<K, V> aggregation, KeyOut keyOut, ValueOut valueOut) {
            this.aggregation = aggregation;
            this.keyOut = keyOut;
            this.valueOut = valueOut;
        }

        abstract void set(K key, V value);

        @Override
        public void run(Context context) throws IOException, InterruptedException {
            BiConsumer<K, V> out = (key, value) -> write(context, key, value);
            if (context.getConfiguration().getBoolean(IN_MAPPER, false)) {
                Partials<K, V> partials = aggregation.partials();
                while (context.nextKeyValue()) {
                    partials.add(decode(context.getCurrentValue()));
                }
                partials.drain(out);
            } else {
                while (context.nextKeyValue()) {
                    aggregation.pairs(decode(context.getCurrentValue()), out);
                }
            }
        }

        private void write(Context context, K key, V value) {
            set(key, value);
            try {
                context.write(keyOut, valueOut);
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    /** Faster than {@link Text#toString}, which goes through a charset decoder. */
    static String decode(Text line) {
        return new String(line.getBytes(), 0, line.getLength(), UTF_8);
    }

    private abstract static class StringMapper extends SumMapper<String, Long, Text, LongWritable> {
        StringMapper(Aggregation<String, Long> aggregation) {
            super(aggregation, new Text(), new LongWritable());
        }

        @Override
        void set(String key, Long value) {
            keyOut.set(key.getBytes(UTF_8));
            valueOut.set(value);
        }
    }

    static final class WordMapper extends StringMapper {
        WordMapper() {
            super(Aggregations.WORDS);
        }
    }

    static final class LabelMapper extends StringMapper {
        LabelMapper() {
            super(Aggregations.LABELS);
        }
    }

    static final class AmountMapper extends SumMapper<Long, Long, LongWritable, LongWritable> {
        AmountMapper() {
            super(Aggregations.AMOUNTS, new LongWritable(), new LongWritable());
        }

        @Override
        void set(Long key, Long value) {
            keyOut.set(key);
            valueOut.set(value);
        }
    }

    static final class TrafficMapper extends SumMapper<PageHour, Traffic, Text, TrafficWritable> {
        TrafficMapper() {
            super(Aggregations.TRAFFIC, new Text(), new TrafficWritable());
        }

        @Override
        void set(PageHour key, Traffic value) {
            keyOut.set(key.toString().getBytes(UTF_8));
            valueOut.traffic = value;
        }
    }

    static final class TrafficReducer extends Reducer<Text, TrafficWritable, Text, TrafficWritable> {
        private final TrafficWritable total = new TrafficWritable();

        @Override
        protected void reduce(Text key, Iterable<TrafficWritable> values, Context context)
                throws IOException, InterruptedException {
            total.traffic = TrafficWritable.NONE;
            for (TrafficWritable value : values) {
                total.traffic = total.traffic.plus(value.traffic);
            }
            context.write(key, total);
        }
    }

    static final class TrafficWritable implements Writable {
        static final Traffic NONE = new Traffic(0, 0, 0);

        Traffic traffic = NONE;

        @Override
        public void write(DataOutput out) throws IOException {
            WritableUtils.writeVLong(out, traffic.hits());
            WritableUtils.writeVLong(out, traffic.bytes());
            WritableUtils.writeVLong(out, traffic.largest());
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            traffic =
                    new Traffic(WritableUtils.readVLong(in), WritableUtils.readVLong(in), WritableUtils.readVLong(in));
        }

        @Override
        public String toString() {
            return traffic.toString();
        }
    }
}
