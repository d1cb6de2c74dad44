package dev.tallybird.bench.spark;

import dev.tallybird.bench.workloads.Trial;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.sql.SparkSession;

/** Runs the variants {@code rdd}, {@code join}, {@code broadcast} and {@code dataframe} in local mode. */
public final class SparkMain {
    private SparkMain() {}

    public static void main(String[] arguments) {
        Trial.launch(arguments, trial -> {
            try (var context = new JavaSparkContext(configuration(trial))) {
                trial.repeat(trial.result(), output -> {
                    switch (trial.variant()) {
                        case "rdd" -> RddJobs.run(context, trial, output);
                        case "join" -> RddJoins.shuffled(context, trial, output);
                        case "broadcast" -> RddJoins.broadcast(context, trial, output);
                        case "dataframe" ->
                            DataFrameJobs.run(SparkSession.builder().getOrCreate(), trial, output);
                        default -> throw trial.unknownVariant();
                    }
                });
            }
        });
    }

    private static SparkConf configuration(Trial trial) throws IOException {
        String bytesPerCore = Long.toString(Files.size(trial.input()) / Trial.CORES + 1);
        return new SparkConf()
                .setAppName("benchmark")
                .setMaster("local[" + Trial.CORES + "]")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.ui.enabled", "false")
                .set("spark.local.dir", trial.folder().resolve("spark").toString())
                .set(
                        "spark.sql.warehouse.dir",
                        trial.folder().resolve("warehouse").toString())
                .set("spark.serializer", KryoSerializer.class.getName())
                .set("spark.kryo.registrator", Registrator.class.getName())
                .set("spark.kryo.referenceTracking", "false")
                .set("spark.memory.fraction", "0.8")
                // Nothing crosses a network, so compression only costs time.
                .set("spark.shuffle.compress", "false")
                .set("spark.shuffle.spill.compress", "false")
                .set("spark.shuffle.file.buffer", "1m")
                // One split and one reducer per core.
                .set("spark.hadoop.mapreduce.input.fileinputformat.split.minsize", bytesPerCore)
                .set("spark.sql.files.maxPartitionBytes", bytesPerCore)
                .set("spark.sql.shuffle.partitions", Integer.toString(Trial.CORES))
                .set("spark.sql.adaptive.enabled", "false")
                // By default, an aggregation with percentiles turns to sorting after 128 keys.
                .set("spark.sql.objectHashAggregate.sortBased.fallbackThreshold", "10000000")
                .set("spark.sql.ansi.enabled", "false")
                .set("spark.sql.session.timeZone", "UTC")
                .set("spark.hadoop.mapreduce.fileoutputcommitter.algorithm.version", "2");
    }
}
