package dev.tallybird.bench.micro;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codecs;
import dev.tallybird.internal.table.TableLimits;
import dev.tallybird.time.Batcher;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The JMH settings and the data that the benchmarks share. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Settings.EVENTS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
        value = 1,
        jvmArgs = {"-Xms2g", "-Xmx2g", "-XX:+UseParallelGC"})
public abstract class Settings {
    static final int EVENTS = 2_000_000;
    static final TableLimits ROOMY = new TableLimits(Integer.MAX_VALUE, 1 << 30);
    static final StoreSchema<String, Long> WORD_COUNTS =
            StoreSchema.of("words", Codecs.string(), Monoids.longSum(), Batcher.single());
    static final StoreSchema<Long, Long> LONG_SUMS =
            StoreSchema.of("sums", Codecs.longs(), Monoids.longSum(), Batcher.single());

    /** Returns {@link #EVENTS} numbers drawn uniformly from {@code keys} scattered ones. */
    static List<Long> numbers(int keys) {
        return new SplittableRandom(1)
                .longs(EVENTS, 0, keys)
                .map(key -> new SplittableRandom(key).nextLong(1L << 36))
                .boxed()
                .toList();
    }

    static List<String> words(int keys) {
        return numbers(keys).stream()
                .map(number -> Long.toString(number, Character.MAX_RADIX))
                .toList();
    }
}
