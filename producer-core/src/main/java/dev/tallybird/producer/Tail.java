package dev.tallybird.producer;

import dev.tallybird.Trapped;
import dev.tallybird.sink.Sink;
import java.util.Arrays;

/** A graph that ends in an effect, and so can be planned. */
public sealed interface Tail permits End, Written, Summed {
    /** A job that runs all of {@code tails}. What they share runs once. */
    static Tail all(Tail... tails) {
        if (tails.length == 0) {
            throw new IllegalArgumentException("a job needs at least one tail");
        }
        return new End(new Node(
                new Operation.All(), Arrays.stream(tails).map(Tail::node).toArray(Node[]::new)));
    }

    /** Names this node and all upstream of it, for options, plans and errors. The nearest name wins. */
    Tail name(String name);

    /** The stream {@code next}, in a job that runs this tail too. Later names do not reach this tail. */
    default <U> Producer<U> also(Producer<U> next) {
        return new Producer<>(new Node(new Operation.Also(), node(), next.node()));
    }

    /** The keyed stream {@code next}, in a job that runs this tail too. */
    default <K, V> KeyedProducer<K, V> also(KeyedProducer<K, V> next) {
        return new KeyedProducer<>(new Node(new Operation.Also(), node(), next.node()));
    }

    /** The written stream {@code next}, in a job that runs this tail too. */
    default <U> Written<U> also(Written<U> next) {
        return new Written<>(new Node(new Operation.Also(), node(), next.node()));
    }

    /** The sum {@code next}, in a job that runs this tail too. */
    default <K, V> Summed<K, V> also(Summed<K, V> next) {
        return new Summed<>(new Node(new Operation.Also(), node(), next.node()));
    }

    /**
     * This job, with a sink for the records that cannot be read or that make a function throw. The node that failed drops the value,
     * and the job's other branches still get it. A job has one trap. Failures of I/O or of a semigroup are never trapped.
     */
    default Tail trap(Sink<Trapped> sink) {
        return new End(new Node(new Operation.Trap(sink), node()));
    }

    /** A job that runs this tail and {@code next}. */
    default Tail also(Tail next) {
        return new End(new Node(new Operation.Also(), node(), next.node()));
    }

    /** The graph behind this tail, for platforms. */
    Node node();
}
