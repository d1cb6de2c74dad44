package dev.tallybird.bench.micro;

import com.datadoghq.sketch.ddsketch.DDSketch;
import com.datadoghq.sketch.ddsketch.mapping.BitwiseLinearlyInterpolatedMapping;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Aggregator;
import dev.tallybird.codec.Codecs;
import dev.tallybird.internal.table.CellTable;
import dev.tallybird.sketch.Sketches;
import dev.tallybird.time.Batcher;
import java.lang.ref.Reference;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.commons.collections4.bloomfilter.EnhancedDoubleHasher;
import org.apache.commons.collections4.bloomfilter.Shape;
import org.apache.commons.collections4.bloomfilter.SimpleBloomFilter;

/** Prints what a key that is seen once costs: in a job's table and as stored, beside the library's sketch in a {@code HashMap}. */
public final class Footprints {
    private static final int KEYS = 50_000;

    private Footprints() {}

    public static void main(String[] arguments) {
        System.out.println("Bytes for each key. Heap includes the key and its table; stored is the value alone.\n");
        System.out.println(
                "| Sketch | Heap | Library's heap | Stored | Library's stored |\n| --- | ---: | ---: | ---: | ---: |");
        compare(
                "Distinct count",
                Sketches.distinctCount(Codecs.longs()),
                item -> UltraLogLog.create(12).add(Hashing.komihash5_0().hashLongToLong(item)),
                sketch -> sketch.getState().length);
        var mapping = new BitwiseLinearlyInterpolatedMapping(6);
        compare(
                "Quantiles",
                Sketches.quantiles().on(Long::doubleValue),
                item -> {
                    var sketch = new DDSketch(mapping, UnboundedSizeDenseStore::new);
                    sketch.accept((double) item);
                    return sketch;
                },
                DDSketch::serializedSize);
        Shape shape = Shape.fromNP(10_000, 0.01);
        compare(
                "Bloom filter for 10,000 items",
                Sketches.bloomFilter(Codecs.longs(), 10_000, 0.01),
                item -> {
                    var filter = new SimpleBloomFilter(shape);
                    filter.merge(new EnhancedDoubleHasher(item, ~item));
                    return filter;
                },
                filter -> Long.BYTES * filter.asBitMapArray().length);
    }

    private static <S, L> void compare(
            String name, Aggregator<Long, S, ?> ours, LongFunction<L> library, ToIntFunction<L> storedBytes) {
        long heap = heapPerKey(() -> {
            var table = new CellTable<>(
                    StoreSchema.of("once", Codecs.longs(), ours.semigroup(), Batcher.single()), Settings.ROOMY);
            LongStream.range(1, KEYS + 1).forEach(key -> table.add(key, 0, ours.prepare(key)));
            return table;
        });
        long libraryHeap = heapPerKey(
                () -> LongStream.range(1, KEYS + 1).boxed().collect(Collectors.toMap(key -> key, library::apply)));
        long item = KEYS;
        System.out.printf(
                Locale.ROOT,
                "| %s | %,d | %,d | %,d | %,d |%n",
                name,
                heap,
                libraryHeap,
                ours.semigroup().codec().encode(ours.prepare(item)).length,
                storedBytes.applyAsInt(library.apply(item)));
    }

    private static long heapPerKey(Supplier<?> fill) {
        long before = liveBytes();
        Object filled = fill.get();
        try {
            return (liveBytes() - before) / KEYS;
        } finally {
            Reference.reachabilityFence(filled);
        }
    }

    private static long liveBytes() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
