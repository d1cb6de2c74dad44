package dev.tallybird.batch.internal;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Sets Hadoop's local runner up. Left alone it uses one core, polls every five seconds, and lets each task assume the whole heap. */
public final class LocalRunner {
    private static final double HEAP_FOR_FETCHED_BLOCKS = 0.4;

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

    static int concurrentReducers(Configuration configuration) {
        return configuration.getInt(LocalJobRunner.LOCAL_MAX_REDUCES, 1);
    }

    /** Shares the cores and the heap among one job's tasks. */
    static void share(Configuration configuration, int mappers, int reducers) {
        int cores = Runtime.getRuntime().availableProcessors();
        int concurrentReducers = Math.max(1, Math.min(cores, reducers));
        configuration.setInt(LocalJobRunner.LOCAL_MAX_MAPS, Math.min(cores, mappers));
        configuration.setInt(LocalJobRunner.LOCAL_MAX_REDUCES, concurrentReducers);
        configuration.setFloat(
                MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT, (float) (HEAP_FOR_FETCHED_BLOCKS / concurrentReducers));
    }

    /** Configures a run, and returns its work directory. All its temporary files go into {@code directory}. */
    static Path prepare(Configuration configuration, java.nio.file.Path directory) {
        configuration.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 5);

        configuration.set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, LateSortBuffer.class.getName());
        configuration.setFloat(MRJobConfig.MAP_SORT_SPILL_PERCENT, 0.95f);
        configuration.setInt(MRJobConfig.IO_SORT_FACTOR, 100);

        configuration.setFloat(MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, 1);
        configuration.setInt("io.file.buffer.size", 1 << 16);

        configuration.setClass("fs.file.impl", NioFileSystem.class, org.apache.hadoop.fs.FileSystem.class);
        configuration.setBoolean("fs.file.impl.disable.cache", true);

        configuration.set("hadoop.tmp.dir", directory.toString());
        configuration.set(MRConfig.LOCAL_DIR, directory.resolve("local").toString());
        configuration.set(
                "mapreduce.jobtracker.staging.root.dir",
                directory.resolve("staging").toUri().toString());
        return new Path(directory.resolve("work").toUri());
    }
}
