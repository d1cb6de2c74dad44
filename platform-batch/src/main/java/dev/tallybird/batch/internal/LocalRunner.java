package dev.tallybird.batch.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Sets Hadoop's local runner up. Left alone it uses one core, polls every five seconds, and lets each task assume the whole heap. */
public final class LocalRunner {
    private static final double HEAP_FOR_SORT_BUFFERS = 0.1;
    private static final double HEAP_FOR_FETCHED_BLOCKS = 0.4;
    private static final long USUAL_SORT_BUFFER_BYTES = 16 << 20;
    private static final int MAX_SORT_BUFFER_MEGABYTES = 128;

    private LocalRunner() {}

    public static Configuration bareConfiguration() {
        return new Configuration(false);
    }

    static boolean isChosenBy(Configuration configuration) {
        return configuration
                .get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME)
                .equals(MRConfig.LOCAL_FRAMEWORK_NAME);
    }

    /** How many mappers share this JVM's heap. */
    static int concurrentMappers(Configuration configuration) {
        return configuration.getInt(LocalJobRunner.LOCAL_MAX_MAPS, 1);
    }

    /** Configures one job, and returns the new directory that takes all its temporary files. */
    static Path prepare(Configuration configuration, JobSpec spec) throws IOException {
        int cores = Runtime.getRuntime().availableProcessors();
        int mappers = Math.min(cores, spec.tasks().size());
        int reducers = Math.max(1, Math.min(cores, spec.reducers()));
        configuration.setInt(LocalJobRunner.LOCAL_MAX_MAPS, mappers);
        configuration.setInt(LocalJobRunner.LOCAL_MAX_REDUCES, reducers);
        configuration.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 5);

        long inputBytes = spec.tasks().stream()
                .flatMap(List::stream)
                .mapToLong(scan -> scan.split().size())
                .sum();
        // Sums are far smaller than their input, and a spill is cheaper than a large buffer that the collector keeps
        // copying.
        long wanted = Math.min(inputBytes, Math.max(inputBytes / 16, mappers * USUAL_SORT_BUFFER_BYTES));
        long sortBytes = Math.min(wanted, (long) (Runtime.getRuntime().maxMemory() * HEAP_FOR_SORT_BUFFERS)) / mappers;
        configuration.setInt(MRJobConfig.IO_SORT_MB, (int) Math.min(MAX_SORT_BUFFER_MEGABYTES, 1 + (sortBytes >> 20)));
        configuration.setInt(MRJobConfig.IO_SORT_FACTOR, 100);
        configuration.setFloat(MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT, (float) (HEAP_FOR_FETCHED_BLOCKS / reducers));
        configuration.setFloat(MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, 1);
        configuration.setInt("io.file.buffer.size", 1 << 16);

        configuration.setClass("fs.file.impl", NioFileSystem.class, org.apache.hadoop.fs.FileSystem.class);
        configuration.setBoolean("fs.file.impl.disable.cache", true);

        java.nio.file.Path directory = Files.createTempDirectory("tallybird-batch-");
        configuration.set("hadoop.tmp.dir", directory.toString());
        configuration.set(MRConfig.LOCAL_DIR, directory.resolve("local").toString());
        configuration.set(
                "mapreduce.jobtracker.staging.root.dir",
                directory.resolve("staging").toUri().toString());
        return new Path(directory.toUri());
    }
}
