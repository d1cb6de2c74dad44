package dev.tallybird.bench.jobs;

import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.bench.workloads.Amount;
import dev.tallybird.bench.workloads.Groups;
import dev.tallybird.bench.workloads.Step;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.codec.Codecs;
import dev.tallybird.producer.KeyedProducer;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.service.Service;
import dev.tallybird.services.Services;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Workloads F to L, which do more than sum. */
final class OperatorJobs {
    private OperatorJobs() {}

    static BenchmarkJob<Long, Long> chain(UnaryOperator<Producer<Amount>> maps) {
        return new BenchmarkJob<>(
                sums("touched", Batcher.single()),
                (input, store) -> maps.apply(Producer.source(amounts(input)))
                        .sumByKey(store, (amount, out) -> out.emit(amount.key(), amount.value())));
    }

    static BenchmarkJob<Long, Long> tableJoin(Trial trial) {
        return join(Services.table(amounts(Feed.of(trial.table())), Codecs.longs(), Amount::key, Amount::value));
    }

    static BenchmarkJob<Long, Long> join(Service<Long, Long> groups) {
        return new BenchmarkJob<>(
                sums("groups", Batcher.single()),
                (input, store) -> sumByGroup(
                        Producer.source(input.lines())
                                .map(line -> Amount.parse(BenchmarkJob.timed(line)))
                                .mapToPair(amount -> Pair.of(amount.key(), amount.value())),
                        groups,
                        store));
    }

    static BenchmarkJob<Long, Long> asOfJoin(Trial trial) {
        Service<Long, Long> groups = Services.changeLog(
                steps(Feed.of(trial.table())), Codecs.longs(), Step::key, step -> Optional.of(step.value()));
        return new BenchmarkJob<>(
                sums("groups", Batcher.hours(1)), (input, store) -> sumByGroup(timedPairs(input), groups, store));
    }

    /** Makes workload K, whose first sum goes to the store that {@code stores} makes. */
    static BenchmarkJob<Long, Long> firstSeen(BenchmarkJob.Stores stores) {
        Store<Long, Long> totals = stores.of(sums("totals", Batcher.hours(1)));
        return new BenchmarkJob<>(
                sums("first-seen", Batcher.hours(1)),
                (input, store) -> timedPairs(input)
                        .sumByKey(totals)
                        .filterValues(change -> change.previous().isEmpty())
                        .mapToPair(first -> Pair.of(Groups.of(first.key()), 1L))
                        .sumByKey(store));
    }

    private static Tail sumByGroup(
            KeyedProducer<Long, Long> amounts, Service<Long, Long> groups, Store<Long, Long> store) {
        return amounts.leftJoin(groups)
                .values()
                .mapToPair(joined -> Pair.of(joined.match().orElse(Groups.NONE), joined.value()))
                .sumByKey(store);
    }

    private static KeyedProducer<Long, Long> timedPairs(Feed input) {
        return Producer.source(steps(input)).mapToPair(step -> Pair.of(step.key(), step.value()));
    }

    private static Source<Amount> amounts(Feed input) {
        return input.parsed(Amount::parse, amount -> 0);
    }

    private static Source<Step> steps(Feed input) {
        return input.parsed(Step::parse, Step::time);
    }

    private static StoreSchema<Long, Long> sums(String name, Batcher batcher) {
        return StoreSchema.of(name, Codecs.longs(), Monoids.longSum(), batcher);
    }
}
