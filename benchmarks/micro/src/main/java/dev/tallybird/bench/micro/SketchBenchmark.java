package dev.tallybird.bench.micro;

import com.datadoghq.sketch.ddsketch.DDSketch;
import com.datadoghq.sketch.ddsketch.mapping.BitwiseLinearlyInterpolatedMapping;
import com.datadoghq.sketch.ddsketch.mapping.IndexMapping;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.tallybird.algebra.Accumulator;
import dev.tallybird.algebra.Monoid;
import dev.tallybird.codec.Codecs;
import dev.tallybird.sketch.Sketches;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import org.openjdk.jmh.annotations.Benchmark;

/** Adding to one of a thousand sketches, through the accumulator and through its library. No key is looked up and nothing is parsed. */
public class SketchBenchmark extends Settings {
    private static final int KEYS = 1024;
    private static final Hasher64 HASHER = Hashing.komihash5_0();
    private static final IndexMapping MAPPING = new BitwiseLinearlyInterpolatedMapping(6);

    private final int[] keys = new SplittableRandom(1).ints(EVENTS, 0, KEYS).toArray();
    private final long[] values =
            new SplittableRandom(2).longs(EVENTS, 1, 1_000_000).toArray();

    @Benchmark
    public Object distinctLibrary() {
        var sketches = new UltraLogLog[KEYS];
        Arrays.setAll(sketches, key -> UltraLogLog.create(12));
        for (int i = 0; i < EVENTS; i++) {
            sketches[keys[i]].add(HASHER.hashLongToLong(values[i]));
        }
        return sketches;
    }

    @Benchmark
    public Object distinctAccumulator() {
        var distinct = Sketches.distinctCount(Codecs.longs());
        return accumulate(distinct.semigroup(), distinct::prepare);
    }

    @Benchmark
    public Object quantilesLibrary() {
        var sketches = new DDSketch[KEYS];
        Arrays.setAll(sketches, key -> new DDSketch(MAPPING, UnboundedSizeDenseStore::new));
        for (int i = 0; i < EVENTS; i++) {
            sketches[keys[i]].accept((double) values[i]);
        }
        return sketches;
    }

    @Benchmark
    public Object quantilesAccumulator() {
        var quantiles = Sketches.quantiles();
        return accumulate(quantiles.semigroup(), value -> quantiles.prepare((double) value));
    }

    private <S> Accumulator<S> accumulate(Monoid<S> monoid, LongFunction<S> prepare) {
        Accumulator<S> accumulator = monoid.newAccumulator();
        var states = new long[KEYS];
        Arrays.setAll(states, key -> accumulator.start(monoid.zero()));
        for (int i = 0; i < EVENTS; i++) {
            states[keys[i]] = accumulator.add(states[keys[i]], prepare.apply(values[i]));
        }
        return accumulator;
    }
}
