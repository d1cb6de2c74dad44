package dev.tallybird.bench.flink;

import dev.tallybird.bench.workloads.Affine;
import dev.tallybird.bench.workloads.LatencyProbe;
import dev.tallybird.bench.workloads.Rows;
import dev.tallybird.bench.workloads.Span;
import dev.tallybird.bench.workloads.Step;
import dev.tallybird.bench.workloads.Stopwatch;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.bench.workloads.Workload;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.reader.StreamFormat;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Runs the variants {@code batch}, {@code latency}, {@code kafka-heap} and {@code kafka-rocksdb}, and {@code heap} and {@code rocksdb} with or without {@code -preaggregated}. */
public final class FlinkMain {
    private FlinkMain() {}

    public static void main(String[] arguments) {
        Trial.launch(arguments, trial -> {
            switch (trial.variant()) {
                case "batch" -> trial.repeat(trial.result(), output -> batch(trial, output));
                case "heap" -> stream(trial, "hashmap", false);
                case "heap-preaggregated" -> stream(trial, "hashmap", true);
                case "rocksdb" -> stream(trial, "rocksdb", false);
                case "rocksdb-preaggregated" -> stream(trial, "rocksdb", true);
                case "kafka-heap" -> streamTopic(trial, "hashmap");
                case "kafka-rocksdb" -> streamTopic(trial, "rocksdb");
                case "latency" -> latency(trial);
                default -> throw trial.unknownVariant();
            }
        });
    }

    private static void batch(Trial trial, Path output) throws Exception {
        StreamExecutionEnvironment environment = Environments.batch(trial);
        DataStream<String> lines = TextFiles.read(environment, trial.input(), Span.perCore(trial.input()));
        DataStream<String> rows = trial.workload() == Workload.D
                ? compose(lines)
                : SumJob.of(trial.workload()).rows(lines);
        TextFiles.write(rows, output);
        environment.execute();
    }

    /** Batch mode sorts by key and then by timestamp, so the reduction sees each key's steps in order. */
    private static DataStream<String> compose(DataStream<String> lines) {
        TypeInformation<Tuple3<Long, Long, Long>> longs = Types.TUPLE(Types.LONG, Types.LONG, Types.LONG);
        return lines.map(
                        line -> {
                            Step step = Step.parse(line);
                            return Tuple3.of(step.key(), step.time(), step.value());
                        },
                        longs)
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Tuple3<Long, Long, Long>>noWatermarks()
                        .withTimestampAssigner((step, previous) -> step.f1))
                .map(step -> tuple(step.f0, Affine.of(step.f2)), longs)
                .keyBy(step -> step.f0, Types.LONG)
                .reduce((left, right) -> tuple(left.f0, affine(left).then(affine(right))))
                .map(total -> Rows.of(total.f0, affine(total)), Types.STRING);
    }

    private static Tuple3<Long, Long, Long> tuple(Long key, Affine map) {
        return Tuple3.of(key, map.scale(), map.shift());
    }

    private static Affine affine(Tuple3<Long, Long, Long> tuple) {
        return new Affine(tuple.f1, tuple.f2);
    }

    private static void stream(Trial trial, String backend, boolean preaggregate) throws Exception {
        StreamExecutionEnvironment environment = Environments.streaming(trial, backend);
        DataStream<String> lines = TextFiles.read(environment, trial.input(), Span.perCore(trial.input()));
        SumJob.of(trial.workload()).keepInState(lines, preaggregate, trial.result());
        environment.execute();
    }

    private static void streamTopic(Trial trial, String backend) throws Exception {
        StreamExecutionEnvironment environment = Environments.streaming(trial, backend);
        SumJob.of(trial.workload()).keepInState(Topics.read(environment), true, trial.result());
        environment.execute();
    }

    private static void latency(Trial trial) throws Exception {
        var probe = new LatencyProbe(trial);
        var committed = new CommittedCounts(trial.folder().resolve("updates"));
        StreamExecutionEnvironment environment = Environments.streaming(trial, "hashmap");
        // Hand lines on as they arrive, not a megabyte at a time.
        environment.configure(Configuration.fromMap(Map.of(StreamFormat.FETCH_IO_SIZE.key(), "1b")));
        DataStream<String> lines =
                TextFiles.read(environment, trial.liveInput(), List.of(new Span(0, probe.finalLength())));
        TextFiles.write(SumJob.of(Workload.A).rows(lines), committed.folder());
        JobClient job = environment.executeAsync();
        probe.measure(committed::markerCount);
        job.getJobExecutionResult().get();
        Stopwatch.committed();
        Stopwatch.export(() -> committed.export(trial.result()));
    }
}
