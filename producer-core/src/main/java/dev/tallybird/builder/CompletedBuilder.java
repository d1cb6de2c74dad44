package dev.tallybird.builder;

import dev.tallybird.option.BroadcastLimit;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.FlatMapParallelism;
import dev.tallybird.option.FlatMapShards;
import dev.tallybird.option.FlushInterval;
import dev.tallybird.option.Option;
import dev.tallybird.option.Options;
import dev.tallybird.option.Reducers;
import dev.tallybird.option.SourceParallelism;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Summed;
import dev.tallybird.producer.Tail;
import dev.tallybird.store.Store;
import java.util.Comparator;
import java.util.Set;
import java.util.function.Function;

/** A builder that has reached its sum. Immutable. The sum's node is named {@code sum}, unless {@link #name} says otherwise. */
public final class CompletedBuilder<K, V> {
    private static final Set<Class<? extends Option>> FOR_OPERATORS =
            Set.of(FlatMapParallelism.class, FlatMapShards.class, SourceParallelism.class, BroadcastLimit.class);

    private final Ending<?, K, V> ending;
    private final Store<K, V> store;
    private final Segment sum;

    CompletedBuilder(Ending<?, K, V> ending, Store<K, V> store, Segment sum) {
        this.ending = ending;
        this.store = store;
        this.sum = sum;
    }

    /**
     * Sets an option for the sum. Of two with the same type, the later wins. A {@link CacheSize} here bounds only what is gathered
     * before a commit. {@link Reducers} and {@link FlushInterval} also hold for the joins and sinks whose segments set none.
     *
     * @throws IllegalArgumentException if a sum has no such option
     */
    public CompletedBuilder<K, V> set(Option option) {
        if (FOR_OPERATORS.contains(option.getClass())) {
            throw new IllegalArgumentException(
                    option.getClass().getSimpleName() + " does not apply to a sum; set it before groupAndSumTo");
        }
        return new CompletedBuilder<>(ending, store, sum.with(option));
    }

    /** Names the sum, for {@code --set}, plans and errors. */
    public CompletedBuilder<K, V> name(String name) {
        return new CompletedBuilder<>(ending, store, sum.named(name));
    }

    public Store<K, V> store() {
        return store;
    }

    /** The graph and the options to give a platform. */
    public BuiltJob build() {
        return ending.build(sum.named(sum.name().orElse("sum")));
    }

    /** The last segment, and how its values are summed. */
    record Ending<T, K, V>(SourceBuilder<T> last, Function<Producer<T>, Summed<K, V>> summing) {
        BuiltJob build(Segment sum) {
            var reduction = new Reduction();
            Producer<T> values = reduction.reduce(last.link);
            Segment segment = last.segment;
            if (sum.sets(CacheSize.class) && !segment.sets(CacheSize.class)) {
                // A name reaches upstream, so only a nearer value keeps the sum's from bounding the operators too.
                segment = segment.with(smallestCache(reduction.options()));
            }
            Tail tail = summing.apply(values.name(reduction.add(segment))).name(reduction.add(sum));
            return new BuiltJob(tail, reduction.options());
        }

        /** The last segment's value overrides those before a merge, and must not lift a bound that they set. */
        private static CacheSize smallestCache(Options earlier) {
            return earlier.settings().stream()
                    .map(Options.Setting::option)
                    .filter(CacheSize.class::isInstance)
                    .map(CacheSize.class::cast)
                    .min(Comparator.comparingInt(CacheSize::keys))
                    .orElse(CacheSize.HEAP);
        }
    }
}
