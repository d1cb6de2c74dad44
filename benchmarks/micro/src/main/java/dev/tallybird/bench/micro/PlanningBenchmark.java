package dev.tallybird.bench.micro;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.batch.BatchPlatform;
import dev.tallybird.codec.Codecs;
import dev.tallybird.explain.Explanation;
import dev.tallybird.files.TextFiles;
import dev.tallybird.memory.MemoryPlatform;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.rocksdb.RocksDbStore;
import dev.tallybird.store.HybridStore;
import dev.tallybird.store.Store;
import dev.tallybird.storm.StormPlatform;
import dev.tallybird.time.Batcher;
import dev.tallybird.versioned.VersionedStore;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Builds, plans and explains a large graph, once in each fresh JVM. Nothing runs, so no file is read or written. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(
        value = 3,
        jvmArgs = {"-Xms2g", "-Xmx2g", "-XX:+UseParallelGC"})
public class PlanningBenchmark {
    private static final int NODES = 10_000;
    private static final int OUTPUTS = 1000;
    private static final int STACKED_DIAMONDS = 50;

    /** The graphs. */
    public enum Shape {
        CHAIN,
        WIDE,
        /** Every output hangs off one long chain, each further down than the last. */
        COMB,
        DIAMONDS
    }

    @Param
    public Shape shape = Shape.CHAIN;

    @Benchmark
    public String memory() {
        return render(MemoryPlatform.create().plan(graph()).explain());
    }

    @Benchmark
    public String batch() {
        return render(BatchPlatform.local().plan(graph()).explain());
    }

    @Benchmark
    public String storm() {
        return render(StormPlatform.local().plan(graph()).explain());
    }

    private static String render(Explanation explanation) {
        return explanation.toText() + explanation.toDot();
    }

    private Tail graph() {
        Producer<Long> source = Producer.source(TextFiles.parsed("numbers", Long::parseLong, number -> number));
        return switch (shape) {
            case CHAIN -> sum(maps(source, NODES), 0);
            case WIDE ->
                Tail.all(IntStream.range(0, OUTPUTS)
                        .mapToObj(output -> sum(maps(source, NODES / OUTPUTS - 1), output))
                        .toArray(Tail[]::new));
            case COMB -> comb(source);
            case DIAMONDS -> sum(diamonds(source), 0);
        };
    }

    private static Producer<Long> maps(Producer<Long> numbers, int count) {
        for (int i = 0; i < count; i++) {
            numbers = numbers.map(number -> number + 1);
        }
        return numbers;
    }

    private static Tail comb(Producer<Long> spine) {
        var teeth = new Tail[OUTPUTS];
        for (int output = 0; output < OUTPUTS; output++) {
            spine = maps(spine, NODES / OUTPUTS - 1);
            teeth[output] = sum(spine, output);
        }
        return Tail.all(teeth);
    }

    private static Producer<Long> diamonds(Producer<Long> numbers) {
        for (int i = 0; i < STACKED_DIAMONDS; i++) {
            numbers = numbers.filter(number -> number % 2 == 0).merge(numbers.filter(number -> number % 2 != 0));
        }
        return numbers;
    }

    private static Tail sum(Producer<Long> numbers, int output) {
        String name = "sum-" + output;
        Store<Long, Long> store = HybridStore.of(
                StoreSchema.of(name, Codecs.longs(), Monoids.longSum(), Batcher.hours(1)),
                VersionedStore.at(Path.of("offline", name)),
                RocksDbStore.at(Path.of("online", name)));
        return numbers.sumByKey(store, (number, out) -> out.emit(number, 1L));
    }
}
