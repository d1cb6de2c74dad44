package dev.tallybird.bench.spark;

import dev.tallybird.bench.workloads.Aggregation;
import dev.tallybird.bench.workloads.Aggregations;
import dev.tallybird.bench.workloads.Rows;
import dev.tallybird.bench.workloads.Step;
import dev.tallybird.bench.workloads.Steps;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.bench.workloads.Workload;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** The workloads as RDD jobs, which combine on the map side. */
final class RddJobs {
    private RddJobs() {}

    static void run(JavaSparkContext context, Trial trial, Path output) {
        JavaRDD<String> lines = context.textFile(trial.input().toString(), Trial.CORES);
        JavaRDD<String> rows =
                trial.workload() == Workload.D ? compose(lines) : sum(lines, Aggregations.of(trial.workload()));
        rows.saveAsTextFile(output.toString());
    }

    private static <K, V> JavaRDD<String> sum(JavaRDD<String> lines, Aggregation<K, V> aggregation) {
        return lines.flatMapToPair(line -> {
                    List<Tuple2<K, V>> pairs = new ArrayList<>();
                    aggregation.pairs(line, (key, value) -> pairs.add(new Tuple2<>(key, value)));
                    return pairs.iterator();
                })
                .reduceByKey(aggregation::plus, Trial.CORES)
                .map(sum -> aggregation.row(sum._1(), sum._2()));
    }

    private static JavaRDD<String> compose(JavaRDD<String> lines) {
        return lines.map(Step::parse)
                .mapToPair(step -> new Tuple2<>(step.key(), step))
                .combineByKey(
                        step -> new Steps().add(step.time(), step.value()),
                        (steps, step) -> steps.add(step.time(), step.value()),
                        Steps::merge,
                        Trial.CORES)
                .map(steps -> Rows.of(steps._1(), steps._2().compose()));
    }
}
