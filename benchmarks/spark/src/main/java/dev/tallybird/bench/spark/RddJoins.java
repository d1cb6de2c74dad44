package dev.tallybird.bench.spark;

import dev.tallybird.bench.workloads.Amount;
import dev.tallybird.bench.workloads.Groups;
import dev.tallybird.bench.workloads.Rows;
import dev.tallybird.bench.workloads.Trial;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/** The joins with a unique-keyed table, as RDD jobs. */
final class RddJoins {
    private RddJoins() {}

    static void shuffled(JavaSparkContext context, Trial trial, Path output) {
        save(
                pairs(context, trial.input())
                        .leftOuterJoin(pairs(context, trial.table()), Trial.CORES)
                        .mapToPair(joined -> new Tuple2<>(
                                joined._2()._2().orElse(Groups.NONE),
                                joined._2()._1())),
                output);
    }

    static void broadcast(JavaSparkContext context, Trial trial, Path output) {
        Broadcast<Map<Long, Long>> groups =
                context.broadcast(new HashMap<>(pairs(context, trial.table()).collectAsMap()));
        save(
                pairs(context, trial.input())
                        .mapToPair(
                                pair -> new Tuple2<>(groups.value().getOrDefault(pair._1(), Groups.NONE), pair._2())),
                output);
    }

    private static JavaPairRDD<Long, Long> pairs(JavaSparkContext context, Path file) {
        return context.textFile(file.toString(), Trial.CORES).mapToPair(line -> {
            Amount amount = Amount.parse(line);
            return new Tuple2<>(amount.key(), amount.value());
        });
    }

    private static void save(JavaPairRDD<Long, Long> byGroup, Path output) {
        byGroup.reduceByKey(Long::sum, Trial.CORES)
                .map(sum -> Rows.of(sum._1(), sum._2()))
                .saveAsTextFile(output.toString());
    }
}
