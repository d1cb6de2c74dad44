package dev.tallybird.batch.internal;

import dev.tallybird.TallybirdException;
import dev.tallybird.internal.scratch.ScratchDirectory;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Submits a job to Hadoop and waits for it. Its work directory goes whether it succeeds or not. */
public final class MapReduceRunner {
    private final Supplier<Configuration> hadoop;

    public MapReduceRunner(Supplier<Configuration> hadoop) {
        this.hadoop = hadoop;
    }

    public JobReport run(SpecFactory specFactory) throws IOException {
        Configuration configuration = hadoop.get();
        boolean local = LocalRunner.isChosenBy(configuration);
        JobSpec spec = specFactory.create(new Parallelism(local));
        if (!local) {
            return run(
                    configuration,
                    spec,
                    new Path(FileSystem.get(configuration).getHomeDirectory(), ".tallybird/" + spec.run()));
        }
        try (ScratchDirectory scratch = ScratchDirectory.create()) {
            return run(configuration, spec, LocalRunner.prepare(configuration, spec, scratch.path()));
        }
    }

    private static JobReport run(Configuration configuration, JobSpec spec, Path directory) throws IOException {
        JobFiles files = JobFiles.create(configuration, directory, spec);
        try (Closeable workDirectory = files::delete;
                Job job = define(configuration, spec, files)) {
            if (!succeeds(job)) {
                throw files.firstFailure()
                        .orElseGet(
                                () -> new TallybirdException("the MapReduce job failed; Hadoop's log has the cause"));
            }
            return files.readReports();
        }
    }

    private static Job define(Configuration configuration, JobSpec spec, JobFiles files) throws IOException {
        NumberedTasks.setCount(configuration, spec.tasks().size());
        Job job = Job.getInstance(configuration, "tallybird " + spec.run());
        job.setInputFormatClass(NumberedTasks.class);
        job.setMapperClass(BlockMapper.class);
        job.setMapOutputKeyClass(BytesWritable.class);
        job.setMapOutputValueClass(BytesWritable.class);
        job.setPartitionerClass(BlockKeys.ByPart.class);
        job.setGroupingComparatorClass(BlockKeys.SameOutput.class);
        job.setReducerClass(BlockReducer.class);
        job.setNumReduceTasks(spec.reducers());
        job.setOutputFormatClass(ReportsOnly.class);
        FileOutputFormat.setOutputPath(job, files.reports());
        return job;
    }

    private static boolean succeeds(Job job) throws IOException {
        try {
            job.submit();
            // Job.waitForCompletion swallows an interrupt.
            while (!job.isComplete()) {
                Thread.sleep(Job.getCompletionPollInterval(job.getConfiguration()));
            }
            return job.isSuccessful();
        } catch (InterruptedException e) {
            job.killJob();
            Thread.currentThread().interrupt();
            throw new TallybirdException("the run was interrupted, and published nothing", e);
        } catch (ClassNotFoundException e) {
            throw new TallybirdException("Hadoop cannot load " + e.getMessage(), e);
        }
    }

    /** Lays a job out, once it is known where it will run. */
    public interface SpecFactory {
        JobSpec create(Parallelism parallelism) throws IOException;
    }
}
