package dev.tallybird.batch.internal;

import dev.tallybird.TallybirdException;
import dev.tallybird.internal.scratch.ScratchDirectory;
import dev.tallybird.option.Options;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Submits a run's jobs to Hadoop, one after another. Their work directory goes whether they succeed or not. */
public final class MapReduceRunner {
    private final Supplier<Configuration> hadoop;
    private final Options options;

    public MapReduceRunner(Supplier<Configuration> hadoop, Options options) {
        this.hadoop = hadoop;
        this.options = options;
    }

    public JobReport run(SpecFactory specFactory) throws IOException {
        Configuration configuration = hadoop.get();
        var edits = ConfigurationEdits.madeBy(options, configuration);
        edits.applyTo(configuration);
        var parallelism = new Parallelism(LocalRunner.isChosenBy(configuration));
        JobSpec spec = specFactory.create(parallelism);
        if (!parallelism.local()) {
            return run(
                    configuration,
                    edits,
                    spec,
                    parallelism,
                    new Path(FileSystem.get(configuration).getHomeDirectory(), ".tallybird/" + spec.run()));
        }
        try (ScratchDirectory scratch = ScratchDirectory.create()) {
            return run(configuration, edits, spec, parallelism, LocalRunner.prepare(configuration, scratch.path()));
        }
    }

    private static JobReport run(
            Configuration configuration,
            ConfigurationEdits edits,
            JobSpec spec,
            Parallelism parallelism,
            Path directory)
            throws IOException {
        JobFiles first = JobFiles.create(configuration, directory, spec);
        var entries = new ArrayList<JobReport.Entry>();
        try (Closeable workDirectory = first::delete) {
            for (int round = 1; round <= spec.rounds(); round++) {
                JobFiles files = JobFiles.forRound(configuration, round);
                int mappers = round == 1
                        ? spec.taskStarts().size()
                        : assignStaged(files, new JobReport(entries).stagedFor(round), parallelism);
                if (mappers > 0) {
                    if (parallelism.local()) {
                        LocalRunner.share(configuration, mappers, spec.reducers(round));
                    }
                    edits.applyTo(configuration);
                    entries.addAll(runJob(configuration, spec, files, mappers).entries());
                    entries.add(new JobReport.Ran());
                }
            }
        }
        return new JobReport(entries);
    }

    /** Deals the files out, and returns to how many mappers. */
    private static int assignStaged(JobFiles files, List<JobReport.Staged> staged, Parallelism parallelism)
            throws IOException {
        int mappers = Math.min(
                staged.size(),
                parallelism.mappersFor(
                        staged.stream().mapToLong(JobReport.Staged::bytes).sum()));
        files.writeAssignment(IntStream.range(0, mappers)
                .mapToObj(mapper -> IntStream.iterate(mapper, i -> i < staged.size(), i -> i + mappers)
                        .mapToObj(staged::get)
                        .toList())
                .toList());
        return mappers;
    }

    private static JobReport runJob(Configuration configuration, JobSpec spec, JobFiles files, int mappers)
            throws IOException {
        try (Job job = define(configuration, spec, files, mappers)) {
            if (!succeeds(job)) {
                throw files.firstFailure()
                        .orElseGet(
                                () -> new TallybirdException("the MapReduce job failed; Hadoop's log has the cause"));
            }
            return files.readReports();
        }
    }

    private static Job define(Configuration configuration, JobSpec spec, JobFiles files, int mappers)
            throws IOException {
        NumberedTasks.setCount(configuration, mappers);
        Job job = Job.getInstance(configuration);
        if (job.getJobName().isEmpty()) {
            job.setJobName("tallybird " + spec.run() + " (" + files.round() + " of " + spec.rounds() + ")");
        }
        job.setInputFormatClass(NumberedTasks.class);
        job.setMapperClass(BlockMapper.class);
        job.setMapOutputKeyClass(BytesWritable.class);
        job.setMapOutputValueClass(BytesWritable.class);
        job.setPartitionerClass(BlockKeys.ByPart.class);
        job.setGroupingComparatorClass(BlockKeys.SameDestination.class);
        job.setReducerClass(BlockReducer.class);
        job.setNumReduceTasks(spec.reducers(files.round()));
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

    /** Lays a run out, once it is known where it will run. */
    public interface SpecFactory {
        JobSpec create(Parallelism parallelism) throws IOException;
    }
}
