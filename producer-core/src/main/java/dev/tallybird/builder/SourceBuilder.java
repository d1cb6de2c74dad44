package dev.tallybird.builder;

import dev.tallybird.Pair;
import dev.tallybird.function.Condition;
import dev.tallybird.function.Fn;
import dev.tallybird.function.ToPairs;
import dev.tallybird.option.MonoidIsCommutative;
import dev.tallybird.option.Option;
import dev.tallybird.option.SinkParallelism;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Summed;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.HybridStore;
import dev.tallybird.store.Store;
import java.util.List;
import java.util.function.Function;

/**
 * A stream that carries its own options. Immutable. The operators mean what they do on a {@link Producer}.
 *
 * <p>A <em>segment</em> runs from a source or a merge to the next merge or the sum. Each becomes a named node: {@code segment-1},
 * {@code segment-2} and so on, from the left and upstream first, unless {@link #name} says otherwise.
 */
public sealed class SourceBuilder<T> permits KeyedBuilder {
    final Link<T> link;
    final Segment segment;

    SourceBuilder(Link<T> link, Segment segment) {
        this.link = link;
        this.segment = segment;
    }

    public static <T> SourceBuilder<T> from(Source<T> source) {
        return new SourceBuilder<>(new Link<>(List.of(), reduction -> Producer.source(source)), Segment.EMPTY);
    }

    /**
     * Sets an option for this whole segment, wherever in it the call stands. Of two with the same type, the later wins. What is
     * set after a merge also holds for the segments before it that set no value of their own.
     *
     * @throws IllegalArgumentException if only a sum has such an option
     */
    public SourceBuilder<T> set(Option option) {
        if (option instanceof MonoidIsCommutative || option instanceof SinkParallelism) {
            throw new IllegalArgumentException(
                    option.getClass().getSimpleName() + " belongs to the sum; set it after groupAndSumTo");
        }
        return new SourceBuilder<>(link, segment.with(option));
    }

    /** Names this whole segment, for {@code --set}, plans and errors. */
    public SourceBuilder<T> name(String name) {
        return new SourceBuilder<>(link, segment.named(name));
    }

    public final <U> SourceBuilder<U> map(Fn<? super T, ? extends U> function) {
        return then(values -> values.map(function));
    }

    public final <U> SourceBuilder<U> flatMap(Fn<? super T, ? extends Iterable<? extends U>> function) {
        return then(values -> values.flatMap(function));
    }

    public final <K, V> KeyedBuilder<K, V> mapToPair(Fn<? super T, Pair<K, V>> function) {
        return new KeyedBuilder<>(map(function));
    }

    public final <K, V> KeyedBuilder<K, V> flatMapToPairs(Fn<? super T, ? extends Iterable<Pair<K, V>>> function) {
        return new KeyedBuilder<>(flatMap(function));
    }

    public SourceBuilder<T> filter(Condition<? super T> condition) {
        return then(values -> values.filter(condition));
    }

    public SourceBuilder<T> write(Sink<? super T> sink) {
        return then(values -> values.write(sink));
    }

    /** Ends both segments, and starts one that has all their values. */
    public SourceBuilder<T> merge(SourceBuilder<? extends T> other) {
        Link<T> left = ended();
        Link<? extends T> right = other.ended();
        return new SourceBuilder<>(
                new Link<T>(
                        List.of(left, right),
                        reduction -> reduction.producerOf(left).merge(reduction.producerOf(right))),
                Segment.EMPTY);
    }

    /** Ends the segment, and adds the pairs that {@code pairs} emits into {@code store}, such as a {@link HybridStore}. */
    public final <K, V> CompletedBuilder<K, V> groupAndSumTo(Store<K, V> store, ToPairs<? super T, K, V> pairs) {
        return summed(store, values -> values.sumByKey(store, pairs));
    }

    final <K, V> CompletedBuilder<K, V> summed(Store<K, V> store, Function<Producer<T>, Summed<K, V>> sum) {
        return new CompletedBuilder<>(new CompletedBuilder.Ending<>(this, sum), store, Segment.EMPTY);
    }

    final <U> SourceBuilder<U> then(Function<Producer<T>, Producer<U>> operator) {
        return new SourceBuilder<>(
                new Link<>(List.of(link), reduction -> operator.apply(reduction.producerOf(link))), segment);
    }

    private Link<T> ended() {
        return new Link<>(List.of(link), reduction -> reduction.producerOf(link).name(reduction.add(segment)));
    }
}
