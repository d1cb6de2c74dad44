package dev.tallybird.bench.jobs;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.algebra.Semigroup;
import dev.tallybird.bench.workloads.Amount;
import dev.tallybird.bench.workloads.Rows;
import dev.tallybird.codec.Codecs;
import dev.tallybird.function.Fn;
import dev.tallybird.producer.Producer;
import dev.tallybird.sketch.DistinctCount;
import dev.tallybird.sketch.Estimate;
import dev.tallybird.sketch.Quantiles;
import dev.tallybird.sketch.Sketches;
import dev.tallybird.time.Batcher;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Workloads N to R, which sum sketches and collections. */
final class AlgebraJobs {
    private AlgebraJobs() {}

    static BenchmarkJob<Long, DistinctCount> distinctCounts() {
        var distinct = Sketches.distinctCount(Codecs.longs());
        return sum(
                distinct.semigroup(), amount -> distinct.prepare(amount.value()), sketch -> whole(sketch.estimate()));
    }

    static BenchmarkJob<Long, Quantiles> quantiles() {
        var quantiles = Sketches.quantiles();
        return sum(
                quantiles.semigroup(),
                amount -> quantiles.prepare((double) amount.value()),
                sketch -> whole(sketch.median()) + "\t" + whole(sketch.quantile(0.99)));
    }

    static BenchmarkJob<Long, Set<Long>> sets() {
        return sum(Monoids.set(Codecs.longs()), amount -> Set.of(amount.value()), set -> Rows.summary(set.size(), set));
    }

    static BenchmarkJob<Long, List<Long>> lists() {
        return sum(
                Monoids.list(Codecs.longs()),
                amount -> List.of(amount.value()),
                list -> Rows.summary(list.size(), list));
    }

    static BenchmarkJob<Long, Map<Long, Long>> maps() {
        return sum(
                Monoids.map(Codecs.longs(), Monoids.longSum()),
                amount -> Map.of(amount.value(), 1L),
                map -> Rows.summary(map.size(), map));
    }

    private static <V> BenchmarkJob<Long, V> sum(
            Semigroup<V> semigroup, Fn<Amount, V> value, Function<V, String> columns) {
        return new BenchmarkJob<>(
                StoreSchema.of("sums", Codecs.longs(), semigroup, Batcher.single()),
                (input, store) -> Producer.source(input.lines())
                        .map(Amount::parse)
                        .sumByKey(store, (amount, out) -> out.emit(amount.key(), value.apply(amount))),
                columns);
    }

    private static String whole(Estimate estimate) {
        return Long.toString(Math.round(estimate.value()));
    }
}
