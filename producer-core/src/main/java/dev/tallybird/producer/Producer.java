package dev.tallybird.producer;

import dev.tallybird.Either;
import dev.tallybird.Joined;
import dev.tallybird.Pair;
import dev.tallybird.Timed;
import dev.tallybird.function.Condition;
import dev.tallybird.function.Fn;
import dev.tallybird.function.ToPairs;
import dev.tallybird.rollup.Rollup;
import dev.tallybird.rollup.Windowed;
import dev.tallybird.service.Service;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import java.util.List;
import java.util.Optional;

/**
 * An immutable description of a stream of {@code T}. Nothing runs until a platform plans a {@link Tail}.
 *
 * <p>Each event has a time, taken at its source and inherited by all that derives from it. No value may be null.
 * Functions are copied to the tasks that run them, and must be deterministic. If one throws, a batch run stops and
 * publishes nothing, and a topology halts that partition; either way the error names the record and the node. A job with a
 * {@linkplain Tail#trap trap} goes on instead.
 */
public sealed class Producer<T> permits KeyedProducer, Written {
    private final Node node;

    Producer(Node node) {
        this.node = node;
    }

    public static <T> Producer<T> source(Source<T> source) {
        return new Producer<>(new Node(new Operation.Read<>(source)));
    }

    /** Views a stream of pairs as keyed. */
    public static <K, V> KeyedProducer<K, V> keyed(Producer<Pair<K, V>> pairs) {
        return new KeyedProducer<>(pairs.node);
    }

    public final <U> Producer<U> map(Fn<? super T, ? extends U> function) {
        return new Producer<>(then(new Operation.Transform<T, U>(function, false)));
    }

    public final <K, V> KeyedProducer<K, V> mapToPair(Fn<? super T, Pair<K, V>> function) {
        return keyed(map(function));
    }

    public Producer<T> filter(Condition<? super T> condition) {
        return new Producer<>(then(new Operation.Filter<T>(condition)));
    }

    /** Emits each element of what {@code function} returns, in its order. */
    public final <U> Producer<U> flatMap(Fn<? super T, ? extends Iterable<? extends U>> function) {
        return new Producer<>(then(new Operation.FlatMap<T, U>(function, false)));
    }

    /** Emits what {@code function} returns, where it returns something. */
    public final <U> Producer<U> optionMap(Fn<? super T, Optional<U>> function) {
        return flatMap(value -> function.apply(value).map(List::of).orElse(List.of()));
    }

    /** Shows each value's event time to the functions that follow. */
    public final Producer<Timed<T>> withTime() {
        return new Producer<>(then(new Operation.WithTime()));
    }

    /** Looks each value up as a key in {@code service}, as {@link KeyedProducer#leftJoin} does, and pairs it with the answer. */
    public final <W> KeyedProducer<T, Optional<W>> lookup(Service<T, W> service) {
        return mapToPair(key -> Pair.of(key, true)).leftJoin(service).mapValues(Joined::match);
    }

    /** All the values of both streams. Nothing is made unique, so {@code a.merge(a)} doubles. */
    public Producer<T> merge(Producer<? extends T> other) {
        return new Producer<>(new Node(new Operation.Merge(), node, other.node));
    }

    /** Merges with a stream of another type. This stream's values are on the left. */
    public final <U> Producer<Either<T, U>> either(Producer<U> other) {
        Producer<Either<T, U>> left = map(Either.Left::new);
        Producer<Either<T, U>> right = other.map(Either.Right::new);
        return left.merge(right);
    }

    /**
     * Adds the pairs that {@code pairs} emits into {@code store}, with its semigroup, and emits the changes.
     *
     * <p>Unless the semigroup commutes, a batch run adds a key's values in the order of event time, source, file and
     * position. A topology adds them by batch, and then by position within each partition.
     */
    public final <K, V> Summed<K, V> sumByKey(Store<K, V> store, ToPairs<? super T, K, V> pairs) {
        return new Summed<>(then(new Operation.Sum<T, K, V>(store, pairs)));
    }

    /** Adds each value into {@code rollup}, under its key, in every window that holds its event's time. It is a {@link #sumByKey}. */
    public final <K, S> Summed<Windowed<K>, S> aggregateByKey(
            Rollup<K, ? super T, S, ?> rollup, Fn<? super T, ? extends K> key) {
        return withTime().sumByKey(rollup.store(), rollup.<T>pairsBy(key));
    }

    /** Writes each value to {@code sink}, and passes it on. */
    public final Written<T> write(Sink<? super T> sink) {
        return new Written<>(then(new Operation.Write<>(sink)));
    }

    /** Names this node and all upstream of it, for options, plans and errors. The nearest name wins. */
    public Producer<T> name(String name) {
        return new Producer<>(node.named(name));
    }

    /** The graph behind this stream, for platforms. */
    public final Node node() {
        return node;
    }

    final Node then(Operation operation) {
        return new Node(operation, node);
    }
}
