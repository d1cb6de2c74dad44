package dev.tallybird.batch.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's own sort buffer, made only when the first block comes, and then to fit. A mapper often has nothing to shuffle
 * until it has read all its input. A buffer made up front would be copied by every collection until then, and one too
 * small would have the output written twice.
 */
final class LateSortBuffer<K, V> implements MapOutputCollector<K, V> {
    private static final String EXPECTED_BYTES_KEY = "tallybird.expected.shuffle.bytes";
    private static final double HEAP_FOR_BUFFERS = 0.1;
    private static final long USUAL_BYTES = 8 << 20;
    private static final long MAX_BYTES = 256 << 20;

    private @Nullable Context context;
    private MapTask.@Nullable MapOutputBuffer<K, V> buffer;

    /** Tells a task's buffer, through the task's configuration, how much is about to come. */
    static void expect(Configuration task, long bytes) {
        task.setLong(EXPECTED_BYTES_KEY, bytes);
    }

    @Override
    public void init(Context taskContext) {
        context = taskContext;
    }

    @Override
    public void collect(K key, V value, int partition) throws IOException {
        buffer().collect(key, value, partition);
    }

    @Override
    public void flush() throws IOException, InterruptedException, ClassNotFoundException {
        buffer().flush();
    }

    @Override
    public void close() {
        buffer = null;
    }

    private MapTask.MapOutputBuffer<K, V> buffer() throws IOException {
        if (buffer == null) {
            Configuration task = requireNonNull(context).getJobConf();
            long share =
                    (long) (Runtime.getRuntime().maxMemory() * HEAP_FOR_BUFFERS) / LocalRunner.concurrentMappers(task);
            long bytes =
                    Math.min(Math.max(USUAL_BYTES, task.getLong(EXPECTED_BYTES_KEY, 0)), Math.min(share, MAX_BYTES));
            task.setInt(MRJobConfig.IO_SORT_MB, (int) (bytes >> 20) + 1);
            var made = new MapTask.MapOutputBuffer<K, V>();
            try {
                made.init(context);
            } catch (ClassNotFoundException e) {
                throw new IOException(e);
            }
            buffer = made;
        }
        return buffer;
    }
}
