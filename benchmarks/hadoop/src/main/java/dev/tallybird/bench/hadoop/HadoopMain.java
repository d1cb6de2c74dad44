package dev.tallybird.bench.hadoop;

import dev.tallybird.bench.workloads.Trial;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Runs the variants {@code combiner}, {@code in-mapper} and {@code secondary-sort} on a tuned local runner. */
public final class HadoopMain {
    private HadoopMain() {}

    public static void main(String[] arguments) {
        Trial.launch(arguments, trial -> trial.repeat(trial.result(), output -> run(trial, new Path(output.toUri()))));
    }

    private static void run(Trial trial, Path output) throws Exception {
        Job job = Job.getInstance(configuration(trial));
        switch (trial.variant()) {
            case "combiner" -> Sums.configure(job, trial.workload(), false);
            case "in-mapper" -> Sums.configure(job, trial.workload(), true);
            case "secondary-sort" -> SecondarySort.configure(job);
            default -> throw trial.unknownVariant();
        }
        job.setNumReduceTasks(Trial.CORES);
        FileInputFormat.addInputPath(job, new Path(trial.input().toUri()));
        // One split per core combines the most before the shuffle.
        FileInputFormat.setMinInputSplitSize(job, Files.size(trial.input()) / Trial.CORES + 1);
        FileInputFormat.setMaxInputSplitSize(job, Files.size(trial.input()) / Trial.CORES + 1);
        FileOutputFormat.setOutputPath(job, output);
        if (!job.waitForCompletion(false)) {
            throw new IllegalStateException("The job failed: " + job.getStatus().getFailureInfo());
        }
    }

    private static Configuration configuration(Trial trial) throws IOException {
        var configuration = new Configuration();
        configuration.set("fs.file.impl", ForklessFileSystem.class.getName());
        configuration.set("hadoop.tmp.dir", trial.folder().resolve("hadoop").toString());
        configuration.set(
                "mapreduce.jobtracker.staging.root.dir",
                trial.folder().resolve("staging").toString());
        configuration.setInt("mapreduce.client.completion.pollinterval", 10);
        configuration.setInt("mapreduce.local.map.tasks.maximum", Trial.CORES);
        configuration.setInt("mapreduce.local.reduce.tasks.maximum", Trial.CORES);
        // A small job should not pay to clear a large buffer, nor a large job to merge many spills.
        configuration.setLong("mapreduce.task.io.sort.mb", Math.max(4, Math.min(400, Files.size(trial.input()) >> 20)));
        configuration.setFloat("mapreduce.map.sort.spill.percent", 0.99f);
        configuration.setFloat("mapreduce.reduce.input.buffer.percent", 0.4f);
        configuration.setInt("io.file.buffer.size", 1 << 17);
        return configuration;
    }
}
