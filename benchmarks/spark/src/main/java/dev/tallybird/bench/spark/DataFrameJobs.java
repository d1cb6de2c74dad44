package dev.tallybird.bench.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat_ws;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.sum;

import dev.tallybird.bench.workloads.Affine;
import dev.tallybird.bench.workloads.Rows;
import dev.tallybird.bench.workloads.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The workloads as DataFrame jobs. They parse with built-in expressions, which Spark compiles, not user functions. */
final class DataFrameJobs {
    private DataFrameJobs() {}

    static void run(SparkSession session, Trial trial, Path output) {
        Dataset<Row> lines =
                session.read().option("lineSep", "\n").text(trial.input().toString());
        Dataset<?> rows = switch (trial.workload()) {
            case A ->
                rows(lines.selectExpr("explode(split(value, ' ')) AS word")
                        .groupBy("word")
                        .count());
            case B -> sumByFirstField(lines, "bigint(substring_index(value, ' ', 1))");
            case C -> traffic(lines);
            case D -> compose(lines);
            case E -> sumByFirstField(lines, "substring_index(value, ' ', 1)");
            case M -> weblog(lines);
            default -> throw trial.workload().unsupported();
        };
        rows.write().text(output.toString());
    }

    private static Dataset<Row> sumByFirstField(Dataset<Row> lines, String key) {
        return rows(lines.selectExpr(key + " AS key", "bigint(substring_index(value, ' ', -1)) AS amount")
                .groupBy("key")
                .sum("amount"));
    }

    /** Groups by the text of the hour, so that only the result's timestamps are parsed. */
    private static Dataset<Row> traffic(Dataset<Row> lines) {
        return rows(lines.selectExpr("split(value, ' ', 11) AS fields")
                .selectExpr(
                        "fields[6] AS path",
                        "int(fields[8]) AS status",
                        "substring(fields[3], 2, 14) AS hour",
                        "bigint(fields[9]) AS size")
                .groupBy("path", "status", "hour")
                .agg(
                        expr("count(*)").as("hits"),
                        sum("size").as("bytes"),
                        max("size").as("largest"))
                .withColumn("hour", expr("unix_timestamp(hour, 'dd/MMM/yyyy:HH') div 3600")));
    }

    /** Spark's sketches are left coarser than Tallybird's where that makes them faster. */
    private static Dataset<Row> weblog(Dataset<Row> lines) {
        return rows(lines.selectExpr("split(value, ' ', 11) AS fields")
                .selectExpr(
                        "fields[0] AS client",
                        "substring_index(fields[6], '?', 1) AS path",
                        "substring(fields[3], 2, 11) AS day",
                        "coalesce(bigint(fields[9]), 0) AS size")
                .groupBy("path", "day")
                .agg(
                        expr("count(*) AS hits"),
                        expr("sum(size) AS bytes"),
                        expr("approx_count_distinct(client) AS clients"),
                        expr("percentile_approx(size, array(0.5, 0.99), 1000) AS sizes"))
                .selectExpr(
                        "concat(path, ' ', unix_timestamp(day, 'dd/MMM/yyyy') div 86400) AS key",
                        "hits",
                        "bytes",
                        "clients",
                        "sizes[0] AS median",
                        "sizes[1] AS p99"));
    }

    private static Dataset<String> compose(Dataset<Row> lines) {
        return lines.selectExpr("split(value, ' ') AS fields")
                .selectExpr("bigint(fields[1]) AS key", "bigint(fields[0]) AS time", "bigint(fields[2]) AS amount")
                .repartition(Trial.CORES, col("key"))
                .sortWithinPartitions("key", "time")
                .mapPartitions((MapPartitionsFunction<Row, String>) DataFrameJobs::composeSorted, Encoders.STRING());
    }

    private static Iterator<String> composeSorted(Iterator<Row> steps) {
        List<String> rows = new ArrayList<>();
        Row step = steps.hasNext() ? steps.next() : null;
        while (step != null) {
            long key = step.getLong(0);
            Affine total = Affine.IDENTITY;
            for (; step != null && step.getLong(0) == key; step = steps.hasNext() ? steps.next() : null) {
                total = total.then(Affine.of(step.getLong(2)));
            }
            rows.add(Rows.of(key, total));
        }
        return rows.iterator();
    }

    private static Dataset<Row> rows(Dataset<Row> sums) {
        return sums.select(
                concat_ws("\t", Arrays.stream(sums.columns()).map(sums::col).toArray(Column[]::new)));
    }
}
