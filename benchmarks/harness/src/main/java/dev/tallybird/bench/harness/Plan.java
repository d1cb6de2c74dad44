package dev.tallybird.bench.harness;

import dev.tallybird.bench.workloads.LatencyProbe;
import dev.tallybird.bench.workloads.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which contenders each suite runs, and on what. */
final class Plan {

    private Plan() {}

    static List<Run> runs(Suite suite, Workload workload, double scale) {
        Input input = Input.of(workload, scale);
        if (workload.compareTo(Workload.M) >= 0) {
            return ownSuite(input).stream().filter(run -> run.suite() == suite).toList();
        }
        if (!workload.isPlainSum()) {
            return beyondSums(suite, input, scale);
        }
        return switch (suite) {
            case BATCH -> batch(suite, input);
            case SMALL -> batch(suite, Input.of(workload, scale / 100));
            case WARM -> on(suite, input, Contender.TALLYBIRD_BATCH, Contender.SPARK_DATAFRAME, Contender.SPARK_RDD);
            case ONLINE -> workload.compareTo(Workload.C) <= 0 ? online(input, scale) : List.of();
            case STARTUP ->
                workload == Workload.A
                        ? on(
                                suite,
                                Input.of(workload, 0),
                                Contender.TALLYBIRD_BATCH,
                                Contender.TALLYBIRD_STORM,
                                Contender.STORM_EMPTY)
                        : List.of();
            case LATENCY -> workload == Workload.A ? latency(scale) : List.of();
            case SCALE -> workload.compareTo(Workload.B) <= 0 ? growth(workload, scale) : List.of();
            case KAFKA -> workload.compareTo(Workload.C) <= 0 ? kafka(input, scale) : List.of();
            case REDIS -> workload.compareTo(Workload.B) <= 0 ? redis(input, scale) : List.of();
            case OPERATORS, LOOKUP, WEBLOG, SKETCHES, COLLECTIONS, READS -> List.of();
        };
    }

    private static List<Run> beyondSums(Suite suite, Input input, double scale) {
        if (suite == Suite.SCALE && input.workload() == Workload.I) {
            return on(suite, input, Contender.TALLYBIRD_BATCH);
        }
        if (suite != (input.workload() == Workload.L ? Suite.LOOKUP : Suite.OPERATORS)) {
            return List.of();
        }
        return switch (input.workload()) {
            case F -> on(suite, input, Contender.TALLYBIRD_BATCH, Contender.TALLYBIRD_TEN_MAPS);
            case G -> on(suite, input, Contender.TALLYBIRD_BATCH, Contender.SPARK_JOIN, Contender.SPARK_BROADCAST);
            case H, I -> on(suite, input, Contender.TALLYBIRD_BATCH, Contender.SPARK_JOIN);
            case K -> on(suite, input, Contender.TALLYBIRD_BATCH, Contender.TALLYBIRD_RESUMED);
            case L ->
                List.of(
                        new Run(suite, Contender.TALLYBIRD_STORM, input),
                        new Run(suite, Contender.TALLYBIRD_SINGLE_GET, input.firstEvents(1e6 * scale)),
                        new Run(suite, Contender.TALLYBIRD_BLOCKING, input.firstEvents(1e4 * scale)));
            default -> on(suite, input, Contender.TALLYBIRD_BATCH);
        };
    }

    /** Each workload from M on belongs to one suite. */
    private static List<Run> ownSuite(Input input) {
        return switch (input.workload()) {
            case M -> on(Suite.WEBLOG, input, Contender.TALLYBIRD_WEBLOG, Contender.SPARK_DATAFRAME);
            case N, O -> on(Suite.SKETCHES, input, Contender.TALLYBIRD_BATCH, Contender.LOOP_LIBRARY);
            case P, Q, R ->
                Stream.of(input, input.tenfold())
                        .map(sized -> new Run(Suite.COLLECTIONS, Contender.TALLYBIRD_BATCH, sized))
                        .toList();
            case S -> on(Suite.READS, input, Contender.TALLYBIRD_GET, Contender.LOOP_GET);
            default -> throw input.workload().unsupported();
        };
    }

    private static List<Run> kafka(Input input, double scale) {
        List<Run> runs = on(
                Suite.KAFKA,
                input,
                Contender.TALLYBIRD_KAFKA,
                Contender.FLINK_KAFKA_ROCKSDB,
                Contender.FLINK_KAFKA_HEAP);
        runs.addAll(on(Suite.KAFKA, input.firstEvents(3e6 * scale), Contender.STREAMS));
        return runs;
    }

    private static List<Run> redis(Input input, double scale) {
        return List.of(
                new Run(Suite.REDIS, Contender.TALLYBIRD_REDIS, input),
                new Run(Suite.REDIS, Contender.STORM_REDIS_PIPELINED, input.firstEvents(input.events() / 2.0)),
                new Run(Suite.REDIS, Contender.STORM_REDIS_SINGLE, input.firstEvents(2e5 * scale)));
    }

    private static List<Run> batch(Suite suite, Input input) {
        List<Run> runs = on(suite, input, Contender.TALLYBIRD_BATCH);
        runs.addAll(
                input.workload() == Workload.D
                        ? on(suite, input, Contender.HADOOP_SECONDARY_SORT)
                        : on(suite, input, Contender.HADOOP_IN_MAPPER, Contender.HADOOP_COMBINER));
        runs.addAll(on(
                suite, input, Contender.SPARK_DATAFRAME, Contender.SPARK_RDD, Contender.FLINK_BATCH, Contender.LOOP));
        return runs;
    }

    /** The slowest peers read a prefix that keeps them busy for some seconds; their rates are compared. */
    private static List<Run> online(Input input, double scale) {
        List<Run> runs = on(
                Suite.ONLINE,
                input,
                Contender.TALLYBIRD_STORM,
                Contender.FLINK_ROCKSDB_PREAGGREGATED,
                Contender.FLINK_HEAP_PREAGGREGATED,
                Contender.FLINK_HEAP);
        runs.addAll(on(Suite.ONLINE, input.firstEvents(2e6 * scale), Contender.FLINK_ROCKSDB, Contender.STORM_TRIDENT));
        runs.addAll(on(Suite.ONLINE, input.firstEvents(10e6 * scale), Contender.STORM_ACKING));
        return runs;
    }

    /** The higher rate is about half of Tallybird's peak on A. */
    private static List<Run> latency(double scale) {
        List<Run> runs =
                on(Suite.LATENCY, atRate(100_000, scale), Contender.TALLYBIRD_LATENCY, Contender.FLINK_LATENCY);
        runs.addAll(on(Suite.LATENCY, atRate(4_000_000, scale), Contender.TALLYBIRD_LATENCY));
        return runs;
    }

    private static Input atRate(long wordsPerSecond, double scale) {
        return Input.scaled(Workload.A, wordsPerSecond * LatencyProbe.SECONDS / Input.WORDS_PER_LINE, 1_000_000, scale);
    }

    /** A grows over a fixed vocabulary. In B nearly every key is new, so the larger input's keys outgrow the heap. */
    private static List<Run> growth(Workload workload, double scale) {
        Input small = workload == Workload.A
                ? Input.scaled(workload, 1_000_000, 1_000_000, scale)
                : Input.scaled(workload, 2_000_000, 1L << 40, scale);
        Input large = small.tenfold();
        return Stream.of(Contender.TALLYBIRD_BATCH, Contender.TALLYBIRD_STORM)
                .flatMap(contender -> Stream.of(small, large).map(input -> new Run(Suite.SCALE, contender, input)))
                .toList();
    }

    private static List<Run> on(Suite suite, Input input, Contender... contenders) {
        return Stream.of(contenders)
                .map(contender -> new Run(suite, contender, input))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
